//! Whatever an answer offers can be taken up, at the cost that it names and with the result that it promises.

use armspan::{
    Attack, AttackAnswer, AttackQuestion, ChargeQuestion, Condition, Cover, Creature, Edit, Effect,
    FitsQuestion, Gait, Length, MoveQuestion, Referee, Remedy, RemedyKind, Rule, Rules, Size,
    Square, ThreatQuestion, ThreatenedQuestion, Token,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{size_of, squares, width_of};
use crate::runner::{Seen, for_all};
use crate::scenes::{SIZE, Scene, walled};

/// In which `c0` is often squeezed, flying, mounted or raised, and stands where the rules allow.
fn scenes() -> impl Strategy<Value = Scene> {
    let stage = |(scene, stance): (Scene, u8)| {
        let scene = scene.corporeal().changed(|setup| {
            let mut mount = Creature::new("mount", Size::Large, [0, 0]);
            let it = &mut setup.creatures[0];
            it.conditions
                .retain(|&condition| condition == Condition::Prone);
            it.at = Square::new(it.at.x.min(SIZE[0] - 2), it.at.y.min(SIZE[1] - 2));
            match stance {
                0 => {
                    it.size = Size::Large;
                    it.count = 1;
                    it.swarm = false;
                    it.effects = Vec::new();
                    setup.map.solid.push(it.at);
                }
                1 => (it.flies, it.elevation) = (true, Length::feet(10)),
                2 => {
                    it.size = Size::Medium;
                    it.count = 1;
                    it.swarm = false;
                    it.elevation = Length::ZERO;
                    (mount.at, mount.side, it.rides) =
                        (it.at, it.side.clone(), Some("mount".into()));
                    setup.creatures[1..]
                        .iter_mut()
                        .for_each(|other| other.rides = None);
                    setup.creatures.push(mount);
                }
                3 => (it.flies, it.fly_speed, it.elevation) = (false, None, Length::feet(5)),
                _ => {}
            }
        });
        scene.pinned()
    };
    (walled(2..=4), 0..5_u8)
        .prop_map(stage)
        .prop_filter("all is in order", |it| {
            it.referee().check().problems.is_empty()
        })
}

/// The law fails unless it meets each stance under each rule set.
fn count_stance(seen: &Seen, referee: &Referee) {
    let names = match referee.encounter().rules() {
        Rules::Chart => [
            "chart: squeezed",
            "chart: flying",
            "chart: mounted",
            "chart: raised",
        ],
        Rules::Wheel => [
            "wheel: squeezed",
            "wheel: flying",
            "wheel: mounted",
            "wheel: raised",
        ],
        _ => [
            "pf1: squeezed",
            "pf1: flying",
            "pf1: mounted",
            "pf1: raised",
        ],
    };
    let it = token(referee, 0);
    let is_up = creature(referee, "c0").elevation > Length::ZERO;
    let stances = [
        it.body_width < it.width,
        it.flies && is_up,
        it.rides.is_some(),
        !it.flies && is_up,
    ];
    names
        .into_iter()
        .zip(stances)
        .for_each(|(name, holds)| seen.sometimes(name, holds));
}

fn token(referee: &Referee, index: usize) -> Token {
    referee.tokens().swap_remove(index)
}

fn body(token: &Token) -> impl Iterator<Item = Square> + use<> {
    squares(token.occupies_at, token.occupies)
}

fn overlap(a: &Token, b: &Token) -> bool {
    body(a).any(|square| body(b).any(|other| other == square))
}

fn creature(referee: &Referee, name: &str) -> Creature {
    referee.encounter().creature(name).unwrap().clone()
}

fn edited(referee: &Referee, edit: Edit) -> Referee {
    referee.after(referee.encounter().edited(edit).unwrap())
}

fn altered(referee: &Referee, change: impl FnOnce(&mut Creature)) -> Referee {
    let mut it = creature(referee, "c0");
    change(&mut it);
    edited(
        referee,
        Edit::Update {
            name: "c0".into(),
            creature: it.into(),
        },
    )
}

fn lifted(referee: &Referee, feet: Length) -> Referee {
    edited(
        referee,
        Edit::Altitude {
            name: "c0".into(),
            feet,
        },
    )
}

fn put(
    referee: &Referee,
    to: Square,
    squeezed_into: Option<Square>,
    feet: Option<Length>,
) -> Referee {
    let there = edited(
        referee,
        Edit::Move {
            name: "c0".into(),
            to,
            squeezed_into,
        },
    );
    feet.map_or(there.clone(), |feet| lifted(&there, feet))
}

/// The board once the remedy is followed. It reads none of the remedy's words.
fn followed(referee: &Referee, with: &str, remedy: &Remedy) -> Referee {
    let arrived = |from: &Referee| {
        put(
            from,
            remedy.at.unwrap(),
            remedy.squeezed_into,
            remedy.feet_ft,
        )
    };
    let walked = |from: &Referee| {
        let mut question = MoveQuestion::to("c0", remedy.at.unwrap());
        question.squeezed_into = remedy.squeezed_into;
        question.elevation = remedy.feet_ft;
        question.with = Some(with.into());
        let route = from.movement(&question).unwrap();
        assert!(
            route.legal && route.cost_ft == remedy.by_ft,
            "{remedy:?}: {}",
            route.verdict
        );
        arrived(from)
    };
    match remedy.kind {
        RemedyKind::Grip => altered(referee, |it| {
            it.attacks[remedy.attack.unwrap()].grip = remedy.grip.unwrap();
        }),
        RemedyKind::Attack => altered(referee, |it| {
            it.attacks[remedy.attack.unwrap()].ready = true;
        }),
        RemedyKind::Stand => altered(referee, |it| {
            it.conditions.retain(|it| !remedy.ends.contains(it));
        }),
        RemedyKind::Reach => altered(referee, |it| {
            it.effects
                .push(Effect::new("more").reach(remedy.by_ft.unwrap()));
        }),
        RemedyKind::Height => lifted(referee, remedy.feet_ft.unwrap()),
        RemedyKind::Move => walked(referee),
        RemedyKind::Land => walked(&altered(referee, |it| it.elevation = Length::ZERO)),
        RemedyKind::Charge => {
            let mut question = ChargeQuestion::new("c0", "c1");
            question.with = Some(with.into());
            let charge = referee.charge(&question).unwrap();
            assert!(
                charge.legal && (charge.at, charge.cost_ft) == (remedy.at, remedy.by_ft),
                "{remedy:?}"
            );
            arrived(referee)
        }
        other => panic!("no law follows a remedy of the kind `{other}`"),
    }
}

fn attack(referee: &Referee) -> AttackAnswer {
    referee.attack(&AttackQuestion::new("c0", "c1")).unwrap()
}

#[test]
fn each_remedy_costs_what_it_says_and_lets_the_attack_land() {
    for_all(150, scenes(), |scene, seen| {
        let referee = scene.referee();
        let answer = attack(&referee);
        for remedy in &answer.remedies {
            let then = attack(&followed(&referee, &answer.with, remedy));
            assert!(then.can_attack, "{remedy:?}: {}", then.verdict);
            seen.sometimes("a change of height", remedy.kind == RemedyKind::Height);
            seen.sometimes("a charge", remedy.kind == RemedyKind::Charge);
            seen.sometimes("a squeezed place", remedy.squeezed_into.is_some());
            if remedy.kind == RemedyKind::Move {
                count_stance(seen, &referee);
            }
        }
    });
}

#[test]
fn a_better_shot_costs_what_it_says_and_is_rid_of_what_it_says() {
    for_all(200, scenes(), |scene, seen| {
        let mut bow = Attack::new("bow");
        bow.ranged = true;
        let referee = altered(&scene.referee(), |it| it.attacks = vec![bow]);
        let Some(better) = attack(&referee).better else {
            return;
        };
        let then = attack(&followed(&referee, "bow", &better));
        assert!(
            then.can_attack && (then.cover == Cover::None || !better.text.contains("no cover")),
            "{better:?}"
        );
        count_stance(seen, &referee);
    });
}

#[test]
fn after_a_safe_step_no_one_gets_a_swing() {
    for_all(150, scenes(), |scene, seen| {
        let referee = scene.referee();
        let question = ThreatenedQuestion::new("c0");
        let answer = referee.threatened(&question).unwrap();
        for &to in &answer.safe_steps {
            let mut step = MoveQuestion::to("c0", to);
            step.gait = Gait::Step;
            let step = referee.movement(&step).unwrap();
            let is_free =
                step.legal && step.provokes.is_empty() && step.cost_ft == Some(Length::feet(5));
            assert!(is_free, "to {to}: {}", step.verdict);
            let feet = step
                .path_ft
                .last()
                .copied()
                .filter(|_| token(&referee, 0).flies);
            let there = put(&referee, to, step.squeezed_into, feet);
            assert!(
                there.threatened(&question).unwrap().opportunity.is_empty(),
                "at {to}"
            );
            seen.sometimes("a step frees it", !answer.opportunity.is_empty());
            count_stance(seen, &referee);
        }
    });
}

fn is_misplaced(referee: &Referee) -> bool {
    referee
        .check()
        .problems
        .iter()
        .any(|it| it.reason.rule != Rule::Mounts)
}

#[test]
fn a_change_of_size_keeps_to_its_side_of_the_walls_and_the_room_offered_is_there() {
    let sizes = select(&[Size::Small, Size::Medium, Size::Large, Size::Huge][..]);
    for_all(120, (scenes(), sizes), |(scene, size), seen| {
        let referee = scene
            .changed(|setup| {
                (setup.creatures[0].effects, setup.creatures[0].count) = (Vec::new(), 1);
            })
            .pinned()
            .referee();
        if is_misplaced(&referee) {
            return;
        }
        let old = token(&referee, 0);
        let resized = edited(
            &referee,
            Edit::Size {
                name: "c0".into(),
                size,
            },
        );
        let new = token(&resized, 0);
        let is_level = scene.map.low_walls.is_empty() && scene.map.ceiling.is_none();
        if new.width <= old.body_width {
            assert!(
                body(&new).all(|square| body(&old).any(|it| it == square)),
                "{new:?}"
            );
            seen.sometimes(
                "it shrinks while squeezed",
                old.body_at != old.at && new.width < old.width,
            );
        } else if is_level {
            assert!(overlap(&old, &new) || is_misplaced(&resized), "{new:?}");
        }
        let mut beforehand = FitsQuestion::new("c0");
        beforehand.size = Some(size);
        for fit in referee.fits(&beforehand).unwrap().places {
            let there = put(&resized, fit.at, fit.squeezed_into, None);
            assert!(
                fit.shift_ft > Length::ZERO || overlap(&old, &token(&there, 0)),
                "{fit:?}"
            );
        }
        for fit in resized.fits(&FitsQuestion::new("c0")).unwrap().places {
            let edits = fit.edits.iter().cloned();
            let there = edits.fold(resized.clone(), |it, edit| edited(&it, edit));
            assert!(
                !is_misplaced(&there),
                "{fit:?}: {:?}",
                there.check().problems
            );
            assert_eq!(
                token(&there, 0).body_at,
                fit.squeezed_into.unwrap_or(fit.at)
            );
            seen.sometimes("room after a move", fit.shift_ft > Length::ZERO);
            count_stance(seen, &referee);
        }
    });
}

#[test]
fn the_threat_against_a_foe_is_where_an_attack_on_that_foe_lands() {
    for_all(70, scenes(), |scene, seen| {
        let scene = scene.rooted().changed(|setup| {
            setup.creatures[0]
                .attacks
                .retain(|it| !it.ranged && it.threatens != Some(false));
            setup.creatures[1].rides = None;
        });
        let referee = scene.referee();
        let mut question = ThreatQuestion::new("c0");
        question.against = Some("c1".into());
        if scene.creatures[0].swarm || scene.creatures[0].rides.as_deref() == Some("c1") {
            return;
        }
        let own = token(&referee, 0);
        let threat = referee.threat(&question).unwrap().squares;
        let is_small = width_of(size_of(&scene.creatures[1])) == 1;
        let elsewhere =
            squares(Square::new(0, 0), SIZE).filter(|to| is_small && !scene.map.solid.contains(to));
        let moved = elsewhere.map(|to| {
            edited(
                &referee,
                Edit::Move {
                    name: "c1".into(),
                    to,
                    squeezed_into: None,
                },
            )
        });
        for there in moved
            .chain([referee.clone()])
            .filter(|there| !overlap(&own, &token(there, 1)))
        {
            let foe = token(&there, 1);
            let answer = attack(&there);
            assert_eq!(
                body(&foe).any(|it| threat.contains(&it)),
                answer.can_attack,
                "{}: {}",
                foe.at,
                answer.verdict
            );
            if answer.can_attack {
                count_stance(seen, &referee);
            }
        }
    });
}
