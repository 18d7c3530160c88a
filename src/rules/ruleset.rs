//! A rule set: the settings of every rule, and one of the two mechanisms of reach.

use std::sync::{Arc, OnceLock};

use super::creature::{body, conditions, height, traits};
use super::sight;

use super::ground::Ground;
use super::movement::{
    action_points, charge, climb, crowding, fly, gait, incorporeal, jump, mounts, obstacle,
    passing, provoking, sharing, speed, squeezing, tumbling, walk,
};
use super::reach::Mechanism;
use super::roll::{advantage, damage, damage_dice, maneuvers, modifiers, odds, ranged, size};
use super::settings::{Reader, Stock, Words};
use super::threat::{cover, facing, flanking, opportunity, weapons};
use super::{
    Cite, Clause, Condition, Entry, HouseValue, Reason, Rule, Setting, Source, Trait, areas,
    distance, turn,
};
use crate::units::Size;
use crate::units::keyword::keywords;

keywords! {
    /// The name of a rule set.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Rules: "a rule set" {
        /// A size chart, tall and long bodies, reach weapons and shared squares.
        #[default]
        Chart = "chart",
        /// Half-foot reach, six target wheels, vertical levels, advantage and scaled damage.
        Wheel = "wheel",
        /// The chart mechanism with the numbers of Pathfinder 1e.
        Pf1 = "pf1",
    }
}

keywords! {
    /// The game that a rule set's page is played in.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Game: "a game" {
        /// The one that it is a page of: Niche D20 for `chart`, 2d10 for `wheel`, and Pathfinder 1e for `pf1`.
        #[default]
        Own = "own",
        /// Pathfinder 1e, with the page as a variant rule.
        Pathfinder = "pathfinder",
    }
}

/// Declares [`RuleSet`], with a field for each struct of settings.
macro_rules! rule_set {
    ($($field:ident: $settings:ty,)+) => {
        #[derive(Clone, Debug)]
        pub(crate) struct RuleSet {
            $(pub $field: $settings,)+
            sizes: Vec<size::SizeSettings>,
            conditions: Vec<conditions::ConditionSettings>,
            traits: Vec<traits::TraitSettings>,
            pub(super) grounds: Vec<Ground>,
            /// Whether circumstances add numbers to rolls, or are only reported.
            pub adds_numbers: bool,
            pub(super) mechanism: Mechanism,
            /// Every key that it has, with its value.
            pub entries: Arc<[Entry]>,
            /// Such as `Niche D20`.
            pub game_name: &'static str,
            pub words: &'static Words,
            sources: &'static [Source],
            confirmed: &'static [Clause],
            /// The same rule set with no house rule, if one is in force.
            without_house: Option<&'static Self>,
        }

        impl RuleSet {


            fn read(stock: &'static Stock, house: &[(String, HouseValue)]) -> Self {
                let reader = &mut Reader { stock, house, entries: Vec::new() };
                Self {
                    $($field: <$settings>::read(reader, ""),)+
                    mechanism: Mechanism::read(stock.mechanism, reader),
                    conditions: Condition::ALL
                        .iter()
                        .map(|condition| conditions::ConditionSettings::read(reader, &format!("{condition}_")))
                        .collect(),
                    traits: Trait::ALL.iter().map(|it| traits::TraitSettings::read(reader, &format!("{it}_"))).collect(),
                    grounds: Ground::read_all(reader),
                    adds_numbers: stock.flat_modifiers,
                    sizes: Size::ALL
                        .iter()
                        .map(|row| size::SizeSettings::read(reader, &format!("sizes.{row}.")))
                        .collect(),
                    entries: std::mem::take(&mut reader.entries).into(),
                    game_name: &stock.game_name,
                    words: &stock.words,
                    sources: &stock.sources,
                    confirmed: &stock.confirmed,
                    without_house: None,
                }
            }
        }
    };
}

rule_set! {
    distance: distance::DistanceSettings,
    growth: body::GrowthSettings,
    flanking: flanking::FlankingSettings,
    opportunity: opportunity::OpportunitySettings,
    cover: cover::CoverSettings,
    sharing: sharing::SharingSettings,
    movement: walk::MovementSettings,
    squeezing: squeezing::SqueezingSettings,
    areas: areas::AreaSettings,
    height: height::HeightSettings,
    gaits: gait::GaitSettings,
    speed: speed::SpeedSettings,
    points: action_points::PointSettings,
    provoking: provoking::ProvokingSettings,
    obstacles: obstacle::ObstacleSettings,
    passing: passing::PassingSettings,
    flight: fly::FlightSettings,
    climbing: climb::ClimbingSettings,
    jumping: jump::JumpingSettings,
    rock: incorporeal::RockSettings,
    crowding: crowding::CrowdingSettings,
    tumbling: tumbling::TumblingSettings,
    charge: charge::ChargeSettings,
    mounts: mounts::MountSettings,
    ranged: ranged::RangedSettings,
    maneuvers: maneuvers::ManeuverSettings,
    modifiers: modifiers::ModifierSettings,
    odds: odds::OddsSettings,
    size_rolls: size::SizeRollSettings,
    damage: damage::DamageSettings,
    damage_dice: damage_dice::DamageDiceSettings,
    advantage: advantage::AdvantageSettings,
    facing: facing::FacingSettings,
    weapons: weapons::WeaponSettings,
    turn: turn::TurnSettings,
    light: sight::light::LightSettings,
    senses: sight::SenseSettings,
    veils: sight::VeilSettings,
    hiding: sight::hiding::HidingSettings,
    sneak: super::roll::unseen::SneakSettings,
    water: super::ground::water::WaterSettings,
    mediums: super::movement::medium::MediumSettings,
}

/// What is worked out once for each rule set in each game.
type Once<T> = [[OnceLock<T>; Game::ALL.len()]; Rules::ALL.len()];

fn embedded(rules: Rules, game: Game) -> &'static Stock {
    static STOCKS: Once<Stock> = [const { [const { OnceLock::new() }; _] }; _];
    STOCKS[rules as usize][game as usize].get_or_init(|| Stock::read(rules, game))
}

impl RuleSet {
    pub fn stock(rules: Rules, game: Game) -> &'static Self {
        static RULE_SETS: Once<RuleSet> = [const { [const { OnceLock::new() }; _] }; _];
        RULE_SETS[rules as usize][game as usize]
            .get_or_init(|| Self::read(embedded(rules, game), &[]))
    }

    /// `house` holds rules that [`super::check_house_rule`] has passed.
    pub fn new(rules: Rules, game: Game, house: &[(String, HouseValue)]) -> Self {
        let stock = Self::stock(rules, game);
        if house.is_empty() {
            return stock.clone();
        }
        let mut read = Self::read(embedded(rules, game), house);
        if read.entries.iter().any(|entry| entry.setting.house) {
            read.without_house = Some(stock);
        }
        read
    }

    pub fn size(&self, size: Size) -> &size::SizeSettings {
        &self.sizes[size as usize]
    }

    pub(super) fn condition(&self, condition: Condition) -> &conditions::ConditionSettings {
        &self.conditions[condition as usize]
    }

    pub(super) fn of_trait(&self, which: Trait) -> &traits::TraitSettings {
        &self.traits[which as usize]
    }

    /// A rule is `written` only under a page or a game that sets it out.
    #[inline]
    pub fn cite(&self, rule: Rule) -> Cite {
        Cite {
            rule,
            source: self.sources[rule as usize],
        }
    }

    /// For a clause that is a ruling, unless the game in force says as much.
    pub fn cite_clause(&self, rule: Rule, clause: Clause) -> Cite {
        let source = if self.confirmed.contains(&clause) {
            Source::Written
        } else {
            Source::Ruling
        };
        Cite { rule, source }
    }

    /// For a fact that `setting` decided.
    pub fn cite_setting<T>(&self, setting: &Setting<T>) -> Cite {
        let cite = self.cite(setting.rule);
        cite.source(setting.source.unwrap_or(cite.source))
            .by(setting)
    }

    /// The stock rules, if house rules make these differ from them.
    #[inline]
    pub fn without_house(&self) -> Option<&'static Self> {
        self.without_house
    }

    /// Whether house rules change what one rule makes of some facts.
    #[inline]
    pub fn house_changes<T: PartialEq>(&self, rule: impl Fn(&Self) -> T) -> bool {
        self.without_house
            .is_some_and(|stock| rule(stock) != rule(self))
    }

    /// Each house rule in force that passes `keep`.
    pub fn house_reasons(&self, keep: impl Fn(&Entry) -> bool) -> impl Iterator<Item = Reason> {
        let entries = if self.without_house.is_some() {
            &self.entries[..]
        } else {
            &[]
        };
        entries
            .iter()
            .filter(move |entry| entry.setting.house && keep(entry))
            .map(|Entry { key, setting, .. }| {
                self.cite_setting(setting)
                    .because(format!("house rule: {key} = {}", **setting))
            })
    }
}
