//! Traits: feats and abilities that change where or whether, with a row for each in `rulesets/games/`.

use enumset::{EnumSet, EnumSetType};

use super::{Condition, Creature};
use crate::rules::RuleSet;
use crate::rules::settings::settings;
use crate::units::Length;
use crate::units::keyword::keywords;

keywords! {
    /// A feat or ability that changes where or whether a creature can act. One that is only a number is an
    /// [`Effect`](crate::Effect).
    #[derive(EnumSetType)]
    #[enumset(no_super_impls, no_ops)]
    #[non_exhaustive]
    pub enum Trait: "a trait" {
        /// It takes attacks of opportunity while flat-footed.
        CombatReflexes = "combat_reflexes",
        /// It shoots into melee at no penalty.
        PreciseShot = "precise_shot",
        /// Its shots also ignore cover and concealment that are less than total.
        ImprovedPreciseShot = "improved_precise_shot",
        /// It fights in melee, and moves, nearly as well when it cannot see.
        BlindFight = "blind_fight",
        /// Its shots at close range hit more often and harder.
        PointBlankShot = "point_blank_shot",
        /// Its ranged attacks threaten the next square.
        SnapShot = "snap_shot",
        /// They threaten out to 15 ft.
        ImprovedSnapShot = "improved_snap_shot",
        /// It follows an adjacent foe's 5-ft step.
        StepUp = "step_up",
        /// It moves both before and after a melee attack, and provokes nothing from its target.
        SpringAttack = "spring_attack",
        /// In flight, it moves both before and after an attack.
        FlybyAttack = "flyby_attack",
        /// One difficult square a round is normal to it.
        NimbleMoves = "nimble_moves",
        /// It runs over smaller foes.
        Trample = "trample",
        /// It hovers with no check.
        Hover = "hover",
        /// It flanks any foe that two of its allies threaten.
        GangUp = "gang_up",
        /// Its flanking bonus is greater with an ally that has this too.
        Outflank = "outflank",
        /// It cannot be flanked.
        Unflankable = "unflankable",
        /// It cannot be tripped.
        Untrippable = "untrippable",
        /// It passes through narrower gaps, and through most without squeezing.
        Compression = "compression",
        /// It grapples with an attack, at that attack's reach, without provoking.
        Grab = "grab",
        /// It passes through walls, and most damage passes through it.
        Incorporeal = "incorporeal",
        /// Its bull rush does not provoke.
        ImprovedBullRush = "improved_bull_rush",
        /// Its disarm does not provoke.
        ImprovedDisarm = "improved_disarm",
        /// Its grapple does not provoke.
        ImprovedGrapple = "improved_grapple",
        /// Its overrun does not provoke.
        ImprovedOverrun = "improved_overrun",
        /// Its sunder does not provoke.
        ImprovedSunder = "improved_sunder",
        /// Its trip does not provoke.
        ImprovedTrip = "improved_trip",
        /// Its dirty trick does not provoke.
        ImprovedDirtyTrick = "improved_dirty_trick",
        /// Its drag does not provoke.
        ImprovedDrag = "improved_drag",
        /// Its reposition does not provoke.
        ImprovedReposition = "improved_reposition",
        /// Its steal does not provoke.
        ImprovedSteal = "improved_steal",
        /// Its beat does not provoke.
        ImprovedBeat = "improved_beat",
        /// Its bind does not provoke.
        ImprovedBind = "improved_bind",
        /// Its block does not provoke.
        ImprovedBlock = "improved_block",
        /// Its drive does not provoke.
        ImprovedDrive = "improved_drive",
        /// Its shove does not provoke.
        ImprovedShove = "improved_shove",
    }
}

impl Trait {
    /// The maneuver that it would be named for.
    pub(crate) fn maneuver(self) -> Option<&'static str> {
        self.word().strip_prefix("improved_")
    }
}

settings! {
    /// The columns of the table.
    struct TraitSettings {
        /// with this trait it takes attacks of opportunity before it has acted
        reacts_unready: bool = Kind::Switch, Traits;
        /// with this trait its Dexterity bonus adds to its attacks of opportunity
        reacts_by_dexterity: bool = Kind::Switch, Traits;
        /// with this trait its shots at close range have a bonus
        point_blank: bool = Kind::Switch, Traits;
        /// with this trait it follows an adjacent foe's 5-ft step
        follows_steps: bool = Kind::Switch, Traits;
        /// with this trait it makes a melee attack in the middle of a move, and provokes nothing from its target
        strikes_in_passing: bool = Kind::Switch, Traits;
        /// with this trait it attacks in the middle of a flight
        strikes_in_flight: bool = Kind::Switch, Traits;
        /// with this trait the first difficult square of a round is normal
        nimble: bool = Kind::Switch, Traits;
        /// with this trait it tramples smaller foes
        tramples: bool = Kind::Switch, Traits;
        /// with this trait it hovers with no check
        hovers: bool = Kind::Switch, Traits;
        /// with this trait, the feet within which its ranged attacks threaten
        shot_threat: Length = Kind::REACH, Traits;
        /// with this trait it shoots into melee at no penalty
        no_melee_penalty: bool = Kind::Switch, Traits;
        /// with this trait its shots ignore cover and concealment that are less than total
        ignores_cover: bool = Kind::Switch, Traits;
        /// with this trait, how many allies that threaten a foe make a flank from anywhere
        allies_to_flank: i32 = Kind::Number(1, 8), Traits;
        /// two with this trait have the greater flanking bonus
        flanks_as_team: bool = Kind::Switch, Traits;
        /// with this trait it rolls a miss chance twice in melee, keeps its guard there, and is not slowed by poor sight
        fights_blind: bool = Kind::Switch, Traits;
        /// with this trait it cannot be flanked
        no_flank: bool = Kind::Switch, Traits;
        /// with this trait it cannot be tripped
        no_trip: bool = Kind::Switch, Traits;
        /// with this trait, what its width is divided by for the narrowest gap that is no squeeze
        gap_divisor: i32 = Kind::Number(1, 16), Traits;
        /// with this trait, what its width is divided by for the narrowest gap that it can squeeze through
        squeezing_divisor: i32 = Kind::Number(1, 16), Traits;
        /// with this trait it grapples with an attack, and does not provoke
        grabs: bool = Kind::Switch, Traits;
        /// with this trait it has no body
        bodiless: bool = Kind::Switch, Incorporeal;
        /// the maneuver that this trait is named for does not provoke
        no_provoking: bool = Kind::Switch, Traits;
    }
}

/// What all of a creature's traits come to. A number is 0 if no trait gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub reacts_unready: bool,
    pub reacts_by_dexterity: bool,
    pub point_blank: bool,
    pub follows_steps: bool,
    pub strikes_in_passing: bool,
    pub strikes_in_flight: bool,
    pub nimble: bool,
    pub tramples: bool,
    pub hovers: bool,
    pub shot_threat: Length,
    pub no_melee_penalty: bool,
    pub ignores_cover: bool,
    pub allies_to_flank: u8,
    pub flanks_as_team: bool,
    pub fights_blind: bool,
    pub has_blindsight: bool,
    pub no_flank: bool,
    pub no_trip: bool,
    pub gap_divisor: u8,
    pub squeezing_divisor: u8,
    pub grabs: bool,
    pub bodiless: bool,
    no_provoking: EnumSet<Trait>,
}

impl Abilities {
    pub fn of(rules: &RuleSet, creature: &Creature) -> Self {
        let mut sum = Self {
            has_blindsight: creature.senses.blindsight > Some(Length::ZERO),
            ..Self::default()
        };
        let by_condition = creature
            .conditions
            .contains(&Condition::Incorporeal)
            .then_some(Trait::Incorporeal);
        for which in creature.traits.iter().copied().chain(by_condition) {
            let row = rules.of_trait(which);
            sum.reacts_unready |= *row.reacts_unready;
            sum.reacts_by_dexterity |= *row.reacts_by_dexterity;
            sum.point_blank |= *row.point_blank;
            sum.follows_steps |= *row.follows_steps;
            sum.strikes_in_passing |= *row.strikes_in_passing;
            sum.strikes_in_flight |= *row.strikes_in_flight;
            sum.nimble |= *row.nimble;
            sum.tramples |= *row.tramples;
            sum.hovers |= *row.hovers;
            sum.shot_threat = sum.shot_threat.max(*row.shot_threat);
            sum.no_melee_penalty |= *row.no_melee_penalty;
            sum.ignores_cover |= *row.ignores_cover;
            sum.allies_to_flank = sum.allies_to_flank.max(*row.allies_to_flank as u8);
            sum.flanks_as_team |= *row.flanks_as_team;
            sum.fights_blind |= *row.fights_blind;
            sum.no_flank |= *row.no_flank;
            sum.no_trip |= *row.no_trip;
            sum.gap_divisor = sum.gap_divisor.max(*row.gap_divisor as u8);
            sum.squeezing_divisor = sum.squeezing_divisor.max(*row.squeezing_divisor as u8);
            sum.grabs |= *row.grabs;
            sum.bodiless |= *row.bodiless;
            if *row.no_provoking {
                sum.no_provoking.insert(which);
            }
        }
        sum
    }

    /// The maneuvers that it makes without provoking.
    pub fn improved_maneuvers(self) -> impl Iterator<Item = &'static str> {
        self.no_provoking.iter().filter_map(Trait::maneuver)
    }
}
