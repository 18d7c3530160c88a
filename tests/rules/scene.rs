//! Small encounters in a line or two, and short ways to ask about them.

use armspan::{
    AttackAnswer, AttackQuestion, Encounter, Length, ManeuverAnswer, ManeuverQuestion, MoveAnswer,
    MoveQuestion, Reason, Referee, Rule, Source, ThreatAnswer, ThreatQuestion,
};
use proptest::test_runner::{Config, RngSeed};

pub const SIZES: [&str; 9] = [
    "fine",
    "diminutive",
    "tiny",
    "small",
    "medium",
    "large",
    "huge",
    "gargantuan",
    "colossal",
];
pub const SPEAR: &str = "attacks = [{ name = 'spear', reach_weapon = true }]";

/// The text of an encounter. `head` is a rule set's name, then any lines for the top of the file. The game is
/// Pathfinder, unless the name is such as `chart/own`. A creature is
/// `NAME SIZE X,Y`, then any other keys.
pub fn text(head: &str, creatures: &[&str]) -> String {
    let (rules, top) = head.split_once(' ').unwrap_or((head, ""));
    let (rules, game) = rules.split_once('/').unwrap_or((rules, "pathfinder"));
    let creature = |line: &&str| {
        let words: Vec<&str> = line.splitn(4, ' ').chain([""]).collect();
        format!(
            "{{ name = '{}', size = '{}', at = [{}], {} }}",
            words[0], words[1], words[2], words[3]
        )
    };
    format!(
        "rules = '{rules}'\ngame = '{game}'\n{top}\ncreature = [{}]",
        creatures
            .iter()
            .map(creature)
            .collect::<Vec<_>>()
            .join(",\n")
    )
}

#[track_caller]
pub fn scene(head: &str, creatures: &[&str]) -> Referee {
    Referee::new(Encounter::from_toml(&text(head, creatures)).unwrap())
}

/// Questions about the creature `A` and its target `T`.
pub trait Ask {
    fn asking(&self, options: impl FnOnce(&mut AttackQuestion)) -> AttackAnswer;
    fn zone(&self) -> ThreatAnswer;
    fn tries(&self, maneuver: &str) -> ManeuverAnswer;
    fn walk(&self, path: &[[i32; 2]]) -> MoveAnswer;
    fn problems(&self) -> Vec<Reason>;

    fn strike(&self) -> AttackAnswer {
        self.asking(|_| ())
    }

    fn hits(&self) -> bool {
        self.strike().can_attack
    }

    fn reach(&self) -> f64 {
        self.strike().reach_ft.unwrap().as_feet()
    }
}

impl Ask for Referee {
    fn asking(&self, options: impl FnOnce(&mut AttackQuestion)) -> AttackAnswer {
        let mut question = AttackQuestion::new("A", "T");
        options(&mut question);
        self.attack(&question).unwrap()
    }

    fn zone(&self) -> ThreatAnswer {
        self.threat(&ThreatQuestion::new("A")).unwrap()
    }

    fn tries(&self, maneuver: &str) -> ManeuverAnswer {
        self.maneuver(&ManeuverQuestion::new("A", "T", maneuver))
            .unwrap()
    }

    fn walk(&self, path: &[[i32; 2]]) -> MoveAnswer {
        self.movement(&MoveQuestion::along("A", path.iter().copied()))
            .unwrap()
    }

    fn problems(&self) -> Vec<Reason> {
        self.check()
            .problems
            .into_iter()
            .map(|finding| finding.reason)
            .collect()
    }
}

/// The attack of `A` on `T`, each given as `SIZE X,Y` and any other keys.
#[track_caller]
pub fn duel(head: &str, attacker: &str, target: &str) -> Referee {
    scene(head, &[&format!("A {attacker}"), &format!("T {target}")])
}

/// The reach of a creature of this size with these keys.
#[track_caller]
pub fn reach(head: &str, size: &str, keys: &str) -> f64 {
    duel(head, &format!("{size} 10,10 {keys}"), "medium 0,0").reach()
}

/// For whole and half feet, which are exact.
#[track_caller]
pub fn assert_feet(found: f64, expected: impl Into<f64>) {
    let expected = expected.into();
    assert!(
        (found - expected).abs() < 1e-9,
        "{found} ft, expected {expected}"
    );
}

pub fn cost(answer: &MoveAnswer) -> i32 {
    answer.cost_ft.map(Length::as_feet).unwrap() as i32
}

pub fn provoked(answer: &MoveAnswer) -> Vec<(&str, [i32; 2])> {
    answer
        .provokes
        .iter()
        .map(|it| (it.by.as_str(), it.at.into()))
        .collect()
}

/// The sources of the reasons that cite `rule`, in order and without repeats.
pub fn sources(reasons: &[Reason], rule: Rule) -> Vec<Source> {
    let mut sources: Vec<Source> = reasons
        .iter()
        .filter(|it| it.rule == rule)
        .map(|it| it.source)
        .collect();
    sources.dedup();
    sources
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..Config::default()
    }
}
