//! Growing, shrinking and taking a form.

use armspan::{Edit, Encounter, FitsQuestion, Length, Rule, Size, Source};

use crate::scene::{Ask, SPEAR, assert_feet, duel, reach, scene, sources, text};

/// Under `chart` each size has an attack modifier of its own, so that tells the size.
fn size_with(size: &str, effects: &str) -> Size {
    let answer = duel(
        "chart",
        &format!("{size} 9,9 effects = [{effects}]"),
        "medium 0,0",
    )
    .strike();
    Size::ALL[(4 - answer.size_attack) as usize]
}

#[test]
fn every_figure_follows_the_new_size() {
    let referee = duel("chart", "medium 0,0 effects = [{ grow = 1 }]", "medium 3,0");
    let answer = referee.strike();
    assert_eq!(
        (answer.reach_ft, answer.distance_ft),
        (Some(Length::feet(10)), Length::feet(10))
    );
    assert_eq!(
        (
            answer.size_attack,
            referee.tries("trip").attacker.size_modifier
        ),
        (-1, 1)
    );
    assert_eq!(
        sources(&answer.reasons, Rule::SizeChange),
        [Source::Written]
    );
}

#[test]
fn a_target_that_grew_is_named_in_the_working() {
    let answer = duel("chart", "medium 0,0", "medium 1,0 effects = [{ grow = 1 }]").strike();
    assert_eq!(answer.size_ac, -1);
    assert!(
        answer
            .reasons
            .iter()
            .any(|it| it.rule == Rule::SizeChange && it.to_string().starts_with("T: "))
    );
}

#[test]
fn grown_to_small_it_leaves_the_ladder_behind() {
    assert_feet(
        reach("chart", "tiny", "effects = [{ grow = 1 }, { reach = 10 }]"),
        15,
    );
    let speared = duel(
        "chart",
        &format!("tiny 0,0 effects = [{{ size = 'small' }}], {SPEAR}"),
        "medium 1,0",
    );
    assert_feet(speared.reach(), 10);
    assert!(!speared.hits());
}

#[test]
fn shrunk_below_small_it_is_on_the_ladder() {
    assert_feet(
        reach(
            "chart",
            "small",
            "effects = [{ grow = -1 }, { reach = 10 }]",
        ),
        5,
    );
}

#[test]
fn a_form_can_change_how_reach_grows() {
    assert_feet(
        reach(
            "chart",
            "medium",
            "effects = [{ size = 'huge', shape = 'long' }]",
        ),
        10,
    );
    assert_feet(
        reach(
            "chart",
            "huge",
            "shape = 'long', effects = [{ shape = 'tall' }]",
        ),
        15,
    );
    assert_feet(
        reach(
            "chart",
            "medium",
            "shape = 'long', effects = [{ size = 'huge' }]",
        ),
        10,
    );
}

#[test]
fn only_the_largest_growth_and_the_largest_shrinking_count() {
    assert_eq!(
        size_with("medium", "{ grow = 1 }, { grow = 2 }"),
        Size::Huge
    );
    assert_eq!(
        size_with("medium", "{ grow = 1 }, { grow = -1 }, { grow = -3 }"),
        Size::Tiny
    );
    let answer = duel(
        "chart",
        "medium 9,9 effects = [{ grow = 1 }, { grow = 1 }]",
        "medium 0,0",
    )
    .strike();
    assert_eq!(
        sources(&answer.reasons, Rule::SizeChange),
        [Source::Written, Source::Pathfinder]
    );
}

#[test]
fn a_form_suppresses_growth() {
    assert_eq!(
        size_with("medium", "{ grow = 2 }, { size = 'small' }"),
        Size::Small
    );
}

#[test]
fn a_second_form_is_refused() {
    let two = text(
        "chart",
        &["A medium 0,0 effects = [{ size = 'large' }, { shape = 'long' }]"],
    );
    assert!(
        Encounter::from_toml(&two)
            .unwrap_err()
            .to_string()
            .contains("second form")
    );
}

#[test]
fn sizes_stop_at_fine_and_colossal() {
    assert_eq!(
        (
            size_with("huge", "{ grow = 5 }"),
            size_with("tiny", "{ grow = -5 }")
        ),
        (Size::Colossal, Size::Fine)
    );
}

#[test]
fn growth_shifts_printed_figures_and_a_form_drops_them() {
    let printed = |effect: &str| {
        let keys = format!(
            "space = 20, reach = 25, attacks = [{{}}, {{ name = 'tail', reach = 40 }}], effects = [{effect}]"
        );
        let referee = duel("chart", &format!("large 0,0 {keys}"), "medium 6,0");
        let own = referee.strike();
        let tail = referee.asking(|it| it.with = Some("tail".into()));
        [
            Length::feet(35) - own.distance_ft,
            own.reach_ft.unwrap(),
            tail.reach_ft.unwrap(),
        ]
        .map(|it| it.as_feet() as i32)
    };
    assert_eq!(printed("{ grow = 1 }"), [25, 30, 45]);
    assert_eq!(printed("{ size = 'huge' }"), [15, 15, 15]);
}

#[test]
fn ending_an_effect_restores_the_creature() {
    let shrunk = duel(
        "chart",
        "medium 0,0 reach = 5, effects = [{ grow = -4 }]",
        "medium 1,0",
    );
    let mut creature = shrunk.encounter().creature("A").unwrap().clone();
    creature.effects.clear();
    let restored = shrunk
        .encounter()
        .edited(Edit::Update {
            name: "A".into(),
            creature: creature.into(),
        })
        .unwrap();
    assert!(!shrunk.hits() && shrunk.after(restored).hits());
}

#[test]
fn a_creature_with_no_room_to_grow_is_offered_places() {
    let referee = scene(
        "chart",
        &["A medium 5,5 effects = [{ grow = 1 }]", "T medium 6,6"],
    );
    let mut places: Vec<[i32; 2]> = referee
        .fits(&FitsQuestion::new("A"))
        .unwrap()
        .places
        .iter()
        .map(|fit| fit.at.into())
        .collect();
    places.sort_unstable();
    assert_eq!(places, [[4, 4], [4, 5], [5, 4]]);
    assert!(
        referee
            .check()
            .advice
            .iter()
            .any(|it| it.reason.rule == Rule::SizeChange)
    );
}

#[test]
fn the_size_edit_reaches_any_size_beside_other_effects_and_loses_none() {
    use armspan::{Edit, Referee, Size};
    for effects in [
        "",
        "{ name = 'enlarge', grow = 1 }",
        "{ grow = 2, reach = 5 }, { grow = -1 }",
        "{ size = 'huge' }",
    ] {
        let start = crate::scene::scene("chart", &[&format!("A small 9,9 effects = [{effects}]")]);
        let resized = |from: &Referee, size| {
            from.after(
                from.encounter()
                    .edited(Edit::Size {
                        name: "A".into(),
                        size,
                    })
                    .unwrap(),
            )
        };
        for &size in Size::ALL {
            let changed = resized(&start, size);
            assert_eq!(changed.tokens()[0].size, size, "{effects}");
            let back = resized(&changed, start.tokens()[0].size);
            assert_eq!(back.tokens()[0].size, start.tokens()[0].size, "{effects}");
            let mut kept = back.encounter().creature("A").unwrap().effects.clone();
            kept.retain(|effect| effect.name != "resized");
            for effect in &mut kept {
                effect.off = false;
            }
            assert_eq!(
                kept,
                start.encounter().creature("A").unwrap().effects,
                "{effects}"
            );
        }
    }
}
