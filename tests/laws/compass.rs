//! No ruling on a move changes when the board is turned or mirrored.

use std::collections::BTreeSet;

use armspan::{
    ApproachQuestion, AttackQuestion, ChargeQuestion, Gait, MoveAnswer, MoveQuestion, Place,
    RangeQuestion, Referee, Square, ThreatenedQuestion,
};

use crate::fights::{carrier, fights, gait};
use crate::invariance::Motion;
use crate::runner::for_all;
use crate::scenes::square;

/// One board's answers, a fact to a line. Whatever is one choice among equals, such as a route's squares, is left out.
struct Facts<'a> {
    referee: &'a Referee,
    /// What takes a place on this board to the one that it is compared with.
    motion: Motion,
    width: i32,
    lines: BTreeSet<String>,
}

fn ruling(answer: &MoveAnswer) -> String {
    let tumbles = answer.checks.iter().filter(|it| it.by.is_some()).count();
    let foes = answer.provokes.len() + answer.trampled.len() + tumbles;
    let price = (answer.cost_ft, answer.moves, answer.action_points, foes);
    format!("{:?}", answer.legal.then_some(price))
}

fn worth(place: &Place) -> String {
    let swings = place.provokes.len() + place.attack_provokes.len() + place.followed_by.len();
    format!(
        "{:?}",
        (
            place.cost_ft,
            place.rounds,
            swings,
            place.flanking,
            place.hit_back
        )
    )
}

impl<'a> Facts<'a> {
    fn new(referee: &'a Referee, motion: Motion) -> Self {
        Self {
            referee,
            motion,
            width: carrier(referee).width,
            lines: BTreeSet::new(),
        }
    }

    fn place(&self, at: Square) -> Square {
        self.motion.corner(at, [self.width; 2])
    }

    fn of_moves(&mut self, gait: Gait, to: Square) {
        let mut question = MoveQuestion::to("c0", to);
        question.gait = gait;
        for safest in [false, true] {
            question.safest = safest;
            let answer = self.referee.movement(&question).unwrap();
            self.lines
                .insert(format!("move, safest {safest}: {}", ruling(&answer)));
        }
        let mut question = RangeQuestion::new("c0");
        question.gait = gait;
        for it in self.referee.range(&question).unwrap().places {
            let costs = (it.cost_ft, it.safe_ft, it.safe_step);
            self.lines
                .insert(format!("range {} {costs:?}", self.place(it.at)));
        }
        for at in self
            .referee
            .threatened(&ThreatenedQuestion::new("c0"))
            .unwrap()
            .safe_steps
        {
            self.lines.insert(format!("safe step {}", self.place(at)));
        }
    }

    fn of_attacks(&mut self) {
        let approach = self
            .referee
            .approach(&ApproachQuestion::new("c0", "c1"))
            .unwrap();
        let has_both = approach
            .reasons
            .iter()
            .any(|it| it.to_string().contains("only the best is listed"));
        // Of the footprints that squeeze into one part, only one is listed.
        for it in approach
            .places
            .iter()
            .filter(|it| !has_both && it.squeezed_into.is_none())
        {
            self.lines
                .insert(format!("approach {} {}", self.place(it.at), worth(it)));
        }
        self.lines.extend(
            approach
                .places
                .first()
                .map(|it| format!("best {}", worth(it))),
        );
        self.lines
            .insert(format!("pass {}", ruling(&approach.pass)));
        self.lines
            .insert(format!("safe above {:?}", approach.reached_up_to_ft));
        let charge = self
            .referee
            .charge(&ChargeQuestion::new("c0", "c1"))
            .unwrap();
        self.lines
            .extend(charge.legal.then(|| format!("charge {:?}", charge.cost_ft)));
        let it = self
            .referee
            .attack(&AttackQuestion::new("c0", "c1"))
            .unwrap();
        let attack = (
            it.can_attack,
            it.distance_ft,
            it.cover,
            it.concealment,
            it.flanking,
            it.advantage,
        );
        self.lines.insert(format!("attack {attack:?}"));
        for remedy in it.remedies.iter().chain(&it.better) {
            self.lines
                .insert(format!("remedy {} {:?}", remedy.kind, remedy.by_ft));
        }
    }
}

#[test]
fn no_ruling_on_a_move_changes_when_the_board_is_turned_or_mirrored() {
    for_all(
        30,
        (fights(), 1..8, gait(), square()),
        |(scene, bits, gait, to), seen| {
            let scene = scene.pinned();
            let motion = Motion::symmetry(bits);
            let referee = scene.referee();
            let turned = scene.changed(|setup| motion.apply(setup)).referee();
            let mut before = Facts::new(&referee, motion);
            let mut after = Facts::new(&turned, Motion::default());
            after.of_moves(gait, before.place(to));
            before.of_moves(gait, to);
            before.of_attacks();
            after.of_attacks();
            let lost: Vec<_> = before.lines.difference(&after.lines).collect();
            let gained: Vec<_> = after.lines.difference(&before.lines).collect();
            assert!(
                before.lines == after.lines,
                "lost {lost:?} and gained {gained:?}"
            );
            for kind in [
                "move, safest true: Some",
                "range",
                "safe step",
                "approach",
                "pass Some",
                "charge",
                "remedy move",
            ] {
                seen.sometimes(kind, before.lines.iter().any(|line| line.starts_with(kind)));
            }
            let mover = carrier(&referee);
            seen.often("a flier", 20, mover.flies);
            seen.often("a mount", 10, mover.name == "mount");
            seen.often("a squeeze", 5, mover.body_width < mover.width);
            seen.often("zones", 20, !scene.map.zones.is_empty());
        },
    );
}
