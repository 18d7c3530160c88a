//! The catalog's weapons and effects.

use armspan::{Attack, Catalog, Length};
use serde_json::json;

use crate::creature;

#[test]
fn each_weapon_is_what_its_name_imports_as() {
    let weapons = Catalog::default().weapons;
    for weapon in &weapons {
        let line = if weapon.ranged || weapon.name == "net" {
            "Ranged"
        } else {
            "Melee"
        };
        let imported: Vec<Attack> = creature(&[("Size", "Medium"), (line, &weapon.name)]).attacks;
        assert_eq!(imported, std::slice::from_ref(weapon));
    }
    let longbow = weapons
        .iter()
        .find(|weapon| weapon.name == "longbow")
        .unwrap();
    assert_eq!(longbow.range_increment, Some(Length::feet(100)));
}

#[test]
fn the_effects_have_their_costs() {
    let expected = json!([
        { "name": "enlarge", "grow": 1, "attack": 1, "ac": -1, "damage": 1, "weapon_steps": 1 },
        { "name": "reduce", "grow": -1, "attack": -1, "ac": 1, "damage": -1, "weapon_steps": -1 },
        { "name": "long arm", "reach": 5 },
        { "name": "lunge", "reach": 5, "ac": -2, "own_turn": true, "until": "next_turn" },
    ]);
    assert_eq!(json!(Catalog::default().effects), expected);
}
