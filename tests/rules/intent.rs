//! An edit, an offer or a headline is what the game master meant, and no more.

use armspan::{
    ApproachQuestion, DrawQuestion, Edit, Effect, Gait, Length, MoveQuestion, Reason, Referee,
    RemedyKind, Size, Square, Table, ThreatQuestion,
};
use serde_json::{Value, json};

use crate::scene::{Ask, SPEAR, duel, scene, text};

const SWORD: &str = "attacks = [{ name = 'sword', bonus_before_size = 5, damage = '1d8' }]";
const ENLARGE: &str = "{ name = 'enlarge', grow = 1, attack = 1, damage = 1, weapon_steps = 1 }";

fn asked(table: &mut Table, request: &Value) -> Value {
    serde_json::from_str(&table.ask_json(request.to_string())).unwrap()
}

fn opened(text: &str) -> Table {
    let mut table = Table::default();
    assert_eq!(
        asked(&mut table, &json!({ "ask": "open", "text": text }))["answer"],
        "board"
    );
    table
}

fn swordsman(effects: &str) -> Referee {
    let keys = format!("medium 1,1 {SWORD}, effects = [{effects}]");
    duel("pf1", &keys, "medium 0,1 ac_before_size = 15")
}

fn resized(referee: &Referee, size: Size) -> Referee {
    let name = "A".to_owned();
    referee.after(
        referee
            .encounter()
            .edited(Edit::Size { name, size })
            .unwrap(),
    )
}

#[test]
fn a_step_down_from_enlarge_ends_it() {
    let shrunk = resized(&swordsman(ENLARGE), Size::Medium);
    assert_eq!(
        json!(shrunk.strike().odds),
        json!(swordsman("").strike().odds)
    );
    let effects: &[Effect] = &shrunk.encounter().creature("A").unwrap().effects;
    assert!(matches!(effects, [only] if only.off));
}

#[test]
fn a_resizing_keeps_the_numbers_of_enlarge() {
    let both = swordsman(&format!("{{ name = 'resized', grow = 1 }}, {ENLARGE}"));
    assert_eq!(
        json!(both.strike().odds),
        json!(swordsman(ENLARGE).strike().odds)
    );
    // 5, -2 for being Huge, and +1 for Strength.
    let huge = resized(&swordsman(ENLARGE), Size::Huge);
    assert_eq!(huge.strike().odds.unwrap().bonus, 4);
}

#[test]
fn only_a_flier_is_told_to_get_higher() {
    let rises = |keys: &str| {
        let answer = duel(
            "pf1",
            &format!("medium 1,1 {keys}"),
            "medium 2,1 elevation = 15",
        )
        .strike();
        answer
            .remedies
            .iter()
            .any(|it| it.kind == RemedyKind::Height)
    };
    assert!(rises("fly_speed = 30"));
    assert!(!rises(""));
}

#[test]
fn a_headline_says_what_was_asked() {
    let far = duel(
        "pf1",
        "medium 0,0 maneuver_before_size = 3",
        "medium 6,0 maneuver_defense_before_size = 16",
    );
    assert_eq!(
        far.tries("trip").verdict.headline,
        "Trip: T is not in reach from here."
    );
    let aid = swordsman("").asking(|it| it.aid = true);
    assert_eq!(
        aid.verdict.headline,
        "A can aid another against T with sword."
    );
    let mut push = MoveQuestion::to("A", [2, 0]);
    push.gait = Gait::Forced;
    assert_eq!(
        far.movement(&push).unwrap().verdict.headline,
        "A can be forced to 2,0 for 10 ft."
    );
}

#[test]
fn a_daring_route_climbs_or_falls_where_no_other_gets_there() {
    let tower =
        "pf1 map = { size = [9, 5], floors = [{ at = [4, 1], size = [2, 2], height = 20 }] }";
    let moved = |from: &str, to: [i32; 2], daring| {
        let mut question = MoveQuestion::to("A", to);
        question.daring = daring;
        scene(tower, &[&format!("A medium {from}")])
            .movement(&question)
            .unwrap()
    };
    assert!(!moved("2,1", [4, 1], false).legal);
    let up = moved("2,1", [4, 1], true);
    assert!(up.legal && up.checks[0].skill == "Climb", "{}", up.verdict);
    assert_eq!(up.path_ft.last(), Some(&Length::feet(20)));
    let down = moved("4,1", [2, 1], true);
    assert!(down.legal && down.falling_dice == 2, "{}", down.verdict);
    let round = moved("3,1", [6, 1], true);
    assert!(round.legal && round.checks.is_empty() && round.falling_dice == 0);
}

#[test]
fn a_mount_is_offered_only_from_beside_it() {
    let mounts = |map: &str, rider: &str| {
        let rider = format!("A medium {rider}");
        let board = scene(
            &format!("pf1 map = {{ {map} }}"),
            &[&rider, "Horse large 3,3 side = 'party'"],
        );
        board.tokens()[0].mounts.clone()
    };
    assert_eq!(mounts("", "2,4 side = 'party'"), ["Horse"]);
    assert_eq!(mounts("", "5,5 side = 'party'"), ["Horse"]);
    for (map, rider) in [
        ("", "1,4 side = 'party'"),
        ("", "2,4 side = 'orcs'"),
        ("", "2,4 side = 'party', fly_speed = 30, elevation = 20"),
        ("walls = [[[3, 0], [3, 9]]]", "2,4 side = 'party'"),
        (
            "floors = [{ at = [3, 3], size = [2, 2], height = 30 }]",
            "2,4 side = 'party'",
        ),
    ] {
        assert!(mounts(map, rider).is_empty(), "{map} {rider}");
    }
}

#[test]
fn a_threat_and_a_card_list_only_the_house_rules_that_change_them() {
    let house =
        "chart house = { second_diagonal = false, sizes.huge.attack = -7, prone_attack = -1 }";
    let referee = scene(house, &[&format!("A medium 5,5 {SPEAR}")]);
    let mut card = DrawQuestion::default();
    card.card = Some("A".to_owned());
    let listed = |reasons: &[Reason]| {
        let lines = reasons.iter().map(Reason::to_string);
        lines
            .filter(|it| it.starts_with("house rule"))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        listed(&referee.draw(&card).unwrap().reasons),
        ["house rule: second_diagonal = false"]
    );
    assert!(
        listed(&referee.zone().reasons)
            .iter()
            .all(|it| it.contains("second_diagonal"))
    );
}

#[test]
fn a_house_rule_on_a_targets_space_brings_no_other_into_a_threat() {
    let house =
        "chart house = { sizes.large.space = 15, sizes.huge.attack = -7, prone_attack = -1 }";
    let mut question = ThreatQuestion::new("A");
    question.against = Some("T".to_owned());
    let answer = duel(house, "medium 5,5", "large 9,9")
        .threat(&question)
        .unwrap();
    let told: Vec<String> = answer.reasons.iter().map(Reason::to_string).collect();
    assert!(!told.iter().any(|it| it.contains("attack =")), "{told:?}");
}

#[test]
fn a_squeezed_place_is_listed_once() {
    let corridor = "pf1 map = { size = [12, 9], walls = [[[3, 4], [9, 4]], [[3, 5], [9, 5]]] }";
    let referee = scene(corridor, &["A large 0,3 reach = 5", "T medium 6,4"]);
    let places = referee
        .approach(&ApproachQuestion::new("A", "T"))
        .unwrap()
        .places;
    let beside = places
        .iter()
        .filter(|it| it.squeezed_into == Some(Square::new(4, 4)));
    assert_eq!(beside.count(), 1);
}

#[test]
fn a_side_view_has_the_colours_of_the_sides() {
    let referee = duel(
        "pf1",
        "medium 1,1 side = 'party'",
        "medium 2,1 side = 'monsters'",
    );
    let mut question = DrawQuestion::default();
    question.side = Some(["A".to_owned(), "T".to_owned()]);
    let svg = referee.draw(&question).unwrap().svg;
    let first = |index: usize| svg.find(&referee.tokens()[index].colour).unwrap();
    assert!(first(0) < first(1));
}

#[test]
fn initials_leave_out_punctuation() {
    let mut table =
        opened(r#"creature = [{ name = "Bob (archer)", size = "small", at = [0, 0] }]"#);
    assert_eq!(
        asked(&mut table, &json!({ "ask": "board" }))["tokens"][0]["initials"],
        "Ba"
    );
}

#[test]
fn an_unarmed_strike_is_known_by_its_name() {
    let request = json!({ "ask": "weapon", "name": "Unarmed strike", "size": "medium" });
    let attack = &asked(&mut Table::default(), &request)["attack"];
    assert_eq!(
        *attack,
        json!({ "name": "Unarmed strike", "unarmed": true })
    );
}

#[test]
fn another_encounter_gives_its_creatures_and_not_its_map() {
    let last = text(
        "pf1 map = { size = [40, 40], solid = [[1, 1]] }",
        &[
            "Horse large 30,30",
            "Knight medium 30,30 rides = 'Horse', holds = 'Orc', dr = 5",
            "Orc medium 29,30",
        ],
    );
    let mut table = opened("map.size = [8, 8]");
    let options = json!({ "only": ["Knight"], "side": "" });
    let answer = asked(
        &mut table,
        &json!({ "ask": "import", "text": last, "options": options }),
    );
    let encounter = &answer["board"]["encounter"];
    assert_eq!(encounter["map"], json!({ "size": [8, 8] }), "{answer}");
    let mut knight = encounter["creature"][0].clone();
    knight.as_object_mut().unwrap().remove("at");
    assert_eq!(
        knight,
        json!({ "name": "Knight", "size": "medium", "dr": 5 })
    );
}

#[test]
fn a_map_is_cleared_or_says_what_it_replaces() {
    let crypt =
        "map = { size = [8, 8], image = 'a.png', image_size = [9, 9], walls = [[[1, 1], [1, 4]]] }";
    let after = |edit: &str| {
        let request = json!({ "ask": "edit", "edits": [{ "do": edit }] });
        asked(&mut opened(crypt), &request)["encounter"]["map"].clone()
    };
    assert_eq!(after("clear_map"), json!({ "size": [8, 8] }));
    assert_eq!(
        after("remove_picture")
            .as_object()
            .unwrap()
            .keys()
            .collect::<Vec<_>>(),
        ["size", "walls"]
    );
    let resolution = json!({ "map_origin": { "x": 0, "y": 0 }, "map_size": { "x": 5, "y": 5 }, "pixels_per_grid": 9 });
    let file = json!({ "format": 0.3, "resolution": resolution }).to_string();
    let answer = asked(
        &mut opened(crypt),
        &json!({ "ask": "import", "text": file }),
    );
    assert_eq!(
        answer["verdict"],
        "Imported a map. It replaces the picture and 1 wall."
    );
}
