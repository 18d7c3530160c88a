//! What holds for every input. The seed is fixed, so a failure repeats.

use armspan::{Encounter, ImportOptions, Imported, Length, Referee, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::stat_blocks::{LURKER, WARDEN};
use crate::uvtt::{leaks, line, map};
use crate::{foundry, merged, only_creature, read, tables};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..Config::default()
    }
}

fn whole_files() -> Vec<String> {
    let scene = foundry::scene(
        &json!([{ "c": [400, 300, 400, 400] }]),
        &json!([{ "x": 300, "y": 200, "width": 2 }]),
    );
    let room = map(&[
        line(&[[1.0, 1.0], [5.5, 1.0]]),
        line(&[[5.501, 1.0], [5.5, 4.0]]),
    ]);
    vec![
        [LURKER, WARDEN].concat(),
        tables::TABLE.to_owned(),
        scene.to_string(),
        room.to_string(),
        include_str!("files/saved-page-name.html").to_owned(),
        include_str!("files/heading-marks-in-dr.md").to_owned(),
        include_str!("files/swims-grabs-and-senses.txt").to_owned(),
        include_str!("files/actor-reach-buff.json").to_owned(),
        include_str!("files/scene-pack.db").to_owned(),
        include_str!("files/terrain-layer.json").to_owned(),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_block_may_wrap_at_any_space(breaks in prop::collection::vec(any::<Index>(), 1..30)) {
        let (head, body) = LURKER.split_at(LURKER.find("(aquatic)").unwrap());
        let spaces: Vec<usize> = body.match_indices(' ').map(|(at, _)| at).collect();
        let mut wrapped = body.to_owned();
        for at in breaks.iter().map(|index| *index.get(&spaces)) {
            wrapped.replace_range(at..=at, "\n");
        }
        prop_assert_eq!(only_creature(&format!("{head}{wrapped}")), only_creature(LURKER), "{}", wrapped);
    }

    #[test]
    fn printed_figures_win_over_the_chart(
        size in select(Size::ALL), space in 1..40_i32, reach in 0..40_i32, far in 1..40_i32, unit in select(&["", " ft.", "ft"][..]),
    ) {
        let spelt = |halves: i32| format!("{}{}{unit}", halves / 2, if halves % 2 == 1 { "-1/2" } else { "" });
        let both = format!("{}/{} ({} with tail)", spelt(space), spelt(reach), spelt(far));
        let imported = read(format!("Name,Size,Space/Reach,Melee\nIt,{size},{both},nip +1 (1) or tail +1 (1)"));
        let mut question = armspan::SizeQuestion::default();
        let it = imported.creatures[0].clone();
        question.size = Some(size);
question.shape = Some(it.shape.unwrap_or_default());
        let chart = json!(Referee::new(Encounter::default()).size(&question));
        let stock = |key: &str| serde_json::from_value::<Length>(chart[key].clone()).unwrap();
        prop_assert_eq!(it.space.unwrap_or(stock("space_ft")), Length::inches(6 * space));
        prop_assert_eq!(it.reach.unwrap_or(stock("reach_ft")), Length::inches(6 * reach));
        prop_assert_eq!((it.attacks[0].reach, it.attacks[1].reach), (None, Some(Length::inches(6 * far))));
    }

    #[test]
    fn everyone_is_placed_legally_in_order(sizes in prop::collection::vec(select(Size::ALL), 1..60), is_walled: bool) {
        let rows: Vec<String> = sizes.iter().map(|size| format!("Twin,{size}")).collect();
        let walls = map(&[line(&[[0.3, 9.0], [6.5, 0.5], [11.0, 7.2]])]).to_string();
        let files = [format!("Name,Size\n{}", rows.join("\n"))].into_iter().chain(is_walled.then_some(walls));
        let encounter = merged(files.map(read).collect()).encounter;
        prop_assert_eq!(encounter.creatures().map(|creature| creature.size).collect::<Vec<_>>(), sizes);
        prop_assert!(Referee::new(encounter).check().problems.is_empty());
    }

    #[test]
    fn a_room_whose_walls_all_but_meet_holds(slips in prop::array::uniform16(-0.006..0.006_f64), overhang in 0..2_u8) {
        let corners = [[1.0, 1.0], [4.0, 1.0], [4.0, 4.0], [1.0, 4.0], [1.0, 1.0]];
        let mut ends: Vec<[f64; 2]> = corners.windows(2).flatten().copied().collect();
        // With an overhang, one joint is a T.
        ends[3][1] += f64::from(overhang);
        ends.as_flattened_mut().iter_mut().zip(slips).for_each(|(value, slip)| *value += slip);
        let file = map(&ends.chunks(2).map(line).collect::<Vec<_>>());
        prop_assert_eq!(leaks(&file, [2, 2], [6, 6]), (false, false));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_or_makes_an_encounter_that_loads(
        file in select(whole_files()),
        cuts in prop::collection::vec((any::<Index>(), 0..6_usize, "[-+/(),;<>&#\"\t\n 0-9dé½\\\\]{0,4}"), 1..5),
    ) {
        let mut text: Vec<char> = file.chars().collect();
        for (at, length, patch) in cuts {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), patch.chars());
        }
        let imported = Imported::read(String::from_iter(text).into(), &ImportOptions::default());
        if let Ok(imported) = imported {
            let encounter = merged(vec![imported]).encounter;
            prop_assert_eq!(Encounter::from_toml(&encounter.to_toml()), Ok(encounter));
        }
    }
}
