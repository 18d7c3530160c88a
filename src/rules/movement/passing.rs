//! An attack in the middle of a move: Spring Attack and Flyby Attack.

use crate::grid::{Offset, Square};
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Weapon};
use crate::units::{Length, Metric};

settings! {
    struct PassingSettings {
        /// feet that a Spring Attack must move before its attack
        spring_run_up: Length = Kind::Length(Metric::Table, 0, 10), Traits;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feat {
    Spring,
    Flyby,
}

/// Those that it has, the safer first. A rider's are of no use to its mount's move.
pub(crate) fn feats(attacker: &Combatant) -> Vec<Feat> {
    let abilities = attacker.status.abilities;
    let mut feats = Vec::new();
    if attacker.mount.is_none() && abilities.strikes_in_passing {
        feats.push(Feat::Spring);
    }
    if attacker.mount.is_none() && abilities.strikes_in_flight {
        feats.push(Feat::Flyby);
    }
    feats
}

pub(crate) fn explain_no_feat(rules: &RuleSet) -> Reason {
    let fact = "an attack in the middle of a move takes Spring Attack or Flyby Attack, and a move of its own";
    rules.cite(Rule::Traits).because(fact)
}

impl Feat {
    pub fn title(self) -> &'static str {
        match self {
            Self::Spring => "Spring Attack",
            Self::Flyby => "Flyby Attack",
        }
    }

    /// The squares that it must move before the attack.
    pub fn run_up(self, rules: &RuleSet) -> u32 {
        match self {
            Self::Spring => rules.passing.spring_run_up.count_up(Length::SQUARE) as u32,
            Self::Flyby => 0,
        }
    }

    pub fn allows(self, weapon: &Weapon) -> bool {
        self == Self::Flyby || !weapon.ranged
    }

    /// Whether the move is flown all the way, with no need to rise.
    pub fn is_flown(self) -> bool {
        self == Self::Flyby
    }

    /// Whether the move provokes nothing from its target.
    pub fn spares_its_target(self) -> bool {
        self == Self::Spring
    }

    /// Why it cannot be used on this target, whichever way the move goes.
    pub fn forbids(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
        gait: Gait,
    ) -> Option<Reason> {
        let title = self.title();
        if let Some(condition) = attacker.status.no_attack.or(attacker.status.one_action) {
            return Some(condition.explain(rules, &format!("cannot use {title}")));
        }
        let is_adjacent =
            Offset::between(attacker.position.block, target.position.block).longest <= 1;
        let fact = if !matches!(gait, Gait::Walk | Gait::Tumble | Gait::Jump) {
            format!("{title} is part of an ordinary move, and not of one made as `{gait}`")
        } else if attacker.holds.is_some() {
            format!("{title} takes the action that would keep its hold")
        } else if self == Self::Flyby && !attacker.can_fly() {
            format!("{title} is made in flight, and it does not fly")
        } else if self == Self::Spring && is_adjacent {
            format!("{title} cannot strike a foe that is adjacent at the start")
        } else {
            return None;
        };
        Some(rules.cite(Rule::Traits).because(fact))
    }

    /// Why a move that costs so much at this speed is not one of this feat's.
    pub fn too_long(self, rules: &RuleSet, cost: Length, speed: Length) -> Option<Reason> {
        let title = self.title();
        let fact =
            format!("{title} goes no farther than its speed of {speed}, and this costs {cost}");
        (cost > speed).then(|| rules.cite(Rule::Traits).because(fact))
    }

    pub fn explain_no_strike(self, rules: &RuleSet, target: &Combatant) -> Reason {
        let run_up = &rules.passing.spring_run_up;
        let fact = format!(
            "no position within one move that is on its way puts {} in reach",
            target.name()
        );
        match self {
            Self::Spring => rules
                .cite_setting(run_up)
                .because(format!("{fact} after {}", **run_up)),
            Self::Flyby => rules.cite(Rule::Traits).because(fact),
        }
    }

    pub fn explain_no_way_out(self, rules: &RuleSet, target: &Combatant) -> Reason {
        let fact = format!(
            "no one move of {} both reaches {} and ends where that does not threaten it",
            self.title(),
            target.name()
        );
        rules.cite(Rule::Traits).because(fact)
    }

    pub fn explain_strike(self, rules: &RuleSet, target: &Combatant, at: Square) -> Reason {
        let name = target.name();
        let fact = format!("{} lets it strike {name} from {at} and go on", self.title());
        match self {
            Self::Spring => {
                let cite = rules.cite_setting(&rules.passing.spring_run_up);
                cite.because(format!("{fact}, and {name} gets no attack for the move"))
            }
            Self::Flyby => rules.cite(Rule::Traits).because(fact),
        }
    }
}
