//! Lights and zones: their edits, faults and limits.

use armspan::{Edit, Encounter, Length, Light, LightLevel, Rules, Setup, Zone};

use crate::assert_refused;

#[test]
fn lights_and_zones_are_placed_moved_and_removed() {
    let torch = |x| Light::new([x, 2], Length::feet(20));
    let fog = |x| Zone::spread("fog", [x, 5], Length::feet(10));
    let mut encounter = Encounter::default();
    for edit in [
        Edit::Light {
            level: LightLevel::Dim,
        },
        Edit::PutLight {
            light: torch(1),
            index: None,
        },
        Edit::PutLight {
            light: torch(2),
            index: None,
        },
        Edit::PutLight {
            light: torch(3),
            index: Some(1),
        },
        Edit::RemoveLight { index: 0 },
        Edit::PutZone {
            zone: fog(1),
            index: None,
        },
        Edit::PutZone {
            zone: fog(2),
            index: None,
        },
        Edit::PutZone {
            zone: fog(3),
            index: Some(0),
        },
        Edit::RemoveZone { index: 1 },
    ] {
        encounter = encounter.edited(edit).unwrap();
    }
    let map = encounter.map();
    assert_eq!(
        (map.light, &map.lights[..], &map.zones[..]),
        (LightLevel::Dim, &[torch(3)][..], &[fog(3)][..])
    );
    let error = encounter.edited(Edit::RemoveZone { index: 1 }).unwrap_err();
    assert!(error.to_string().contains("there is no zone 1"));
}

#[test]
fn a_zone_has_one_shape_and_a_known_kind() {
    assert_refused(
        "map.zones = [{ kind = 'fog', at = [1, 1] }]",
        &["either a `size`"],
    );
    assert_refused(
        "map.zones = [{ kind = 'fog', at = [1, 1], size = [1, 1], radius = 5 }]",
        &["either a `size`"],
    );
    assert_refused(
        "map.zones = [{ kind = 'fogg', at = [1, 1], radius = 5 }]",
        &["did you mean `fog`"],
    );
    assert_refused(
        "house.zones.webs.multiplyer = 2",
        &["did you mean `multiplier`"],
    );
}

#[test]
fn a_kind_that_is_in_use_cannot_lose_its_last_house_rule() {
    let text = "house.zones.'Thick Webs'.multiplier = 3\nmap.zones = [{ kind = 'thick webs', at = [1, 1], radius = 5 }]";
    let key = "zones.thick_webs.multiplier".to_owned();
    let cleared = Encounter::from_toml(text)
        .unwrap()
        .edited(Edit::House { key, value: None });
    assert!(
        cleared
            .unwrap_err()
            .to_string()
            .contains("not a kind of zone")
    );
}

#[test]
fn each_limit_is_refused_by_name() {
    assert_refused(
        "map.lights = [{ at = [1, 1], radius = 1005 }]",
        &["limit of 1000 ft"],
    );
    assert_refused(
        "map.zones = [{ kind = 'fog', at = [1, 1], radius = 305 }]",
        &["limit of 300 ft"],
    );
    let kinds: Vec<String> = (0..33)
        .map(|kind| format!("house.zones.k{kind}.darkens = 1"))
        .collect();
    assert_refused(&kinds.join("\n"), &["limit of 32"]);
    let refusal = |lights: usize, zones: usize, side: i32| {
        let mut setup = Setup::new(Rules::Pf1);
        setup.map.lights = vec![Light::new([1, 1], Length::feet(20)); lights];
        setup.map.zones = vec![Zone::rectangle("fog", [0, 0], [side; 2]); zones];
        setup.validate().unwrap_err().to_string()
    };
    assert!(refusal(10_001, 0, 1).contains("lights, past the limit of 10000"));
    assert!(refusal(0, 10_001, 1).contains("zones, past the limit of 10000"));
    assert!(refusal(0, 5, 1_000).contains("squares in zones, past the limit of 4000000"));
}
