//! What a creature's reach card says: its threat on open ground, or its wheels against each size.

use std::collections::{BTreeSet, HashSet};

use crate::encounter::{Creature, Map, Setup};
use crate::error::Error;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::position::Zone;
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, SizeQuestion};
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::size::{self, Purpose};
use crate::rules::threat::facing::{self, FreeFlanks};
use crate::rules::{
    Combatant, Facing, Hand, Melee, Reach, Reason, Roll, Rule, RuleSet, Silhouette, Weapon, Wheel,
    Why,
};
use crate::units::words::list;
use crate::units::{Length, Size};

/// More would not fit on a sheet.
const MOST_PANELS: usize = 12;
const MOST_FLOORS: usize = 6;

pub(crate) struct Card {
    pub name: String,
    /// Its size, space and modifiers, in a line.
    pub summary: String,
    /// Its own squares, and how far beyond them any panel reaches.
    pub space: Area,
    pub range: i32,
    pub panels: Vec<CardPanel>,
    /// One for each hand that its attacks use, in a game that has facing.
    pub facing: Vec<FacingPanel>,
    /// How many more panels there would be.
    pub left_out: usize,
    pub reasons: Vec<Reason>,
}

/// The attacks that reach alike, under one name.
pub(crate) struct CardPanel {
    pub name: String,
    pub reach: Reach,
    pub view: CardView,
}

/// What facing north costs the attacks of one hand.
pub(crate) struct FacingPanel {
    pub hand: Hand,
    pub attacks: Vec<String>,
    /// The levels of advantage toward each square round it.
    pub levels: Vec<(Square, i32)>,
}

pub(crate) enum CardView {
    Squares(Zone),
    Wheels { origin: Wheel, rows: Vec<CardRow> },
}

/// One attack against a target of one size.
pub(crate) struct CardRow {
    pub size: Size,
    /// How far the target's feet are above the attacker's.
    pub rise: Length,
    pub behemoth: bool,
    /// For each wheel: its levels beyond the free band, their cost, and the squares that the attack still covers.
    pub wheels: Vec<(i64, Length, Option<i32>)>,
    pub roll: Roll,
    pub damage_scale: Option<String>,
}

impl Referee {
    pub(crate) fn card(&self, name: &str) -> Result<Card, Error> {
        let alone = self.on_open_ground(self.combatant(name)?)?;
        let combatant = &alone.combatants()[0];
        let rules = alone.rules();
        let inquiry = alone.inquiry();
        let mut groups = alike(rules, combatant);
        let left_out = groups.split_off(groups.len().min(MOST_PANELS)).len();
        let range = groups
            .iter()
            .map(|(weapon, _)| rules.squares_at_most(weapon.reach))
            .max()
            .unwrap_or(0);
        let mut framed = combatant.clone();
        framed.range = range;
        let mut why = Why::new();
        combatant.body.explain(rules, &mut why);
        let floors = self
            .encounter
            .map
            .floors
            .iter()
            .map(|floor| floor.height.abs());
        let floors: BTreeSet<Length> = floors.filter(|&height| height != Length::ZERO).collect();
        let mut rises: Vec<Length> = floors
            .iter()
            .take(MOST_FLOORS)
            .flat_map(|&it| [it, Length::ZERO - it])
            .collect();
        rises.sort_unstable_by(|a, b| b.cmp(a));
        let mut panels = Vec::new();
        for (weapon, names) in groups {
            rules.reach(&combatant.body, &weapon, &mut why);
            let view = view(&inquiry, &framed, &weapon, &rises)?;
            panels.push(CardPanel {
                name: list(names),
                reach: weapon.reach,
                view,
            });
        }
        if panels
            .iter()
            .any(|panel| matches!(panel.view, CardView::Wheels { .. }))
        {
            why.note(
                rules.cite(Rule::Levels),
                "penalties by size are for two creatures standing on level ground",
            );
            if floors.len() > MOST_FLOORS {
                why.note(
                    rules.cite(Rule::Height),
                    "only the six floor heights nearest to the ground have rows",
                );
            }
        }
        why.extend(rules.house_reasons(|_| true));
        let mut told = HashSet::new();
        let reasons = why
            .reasons()
            .into_iter()
            .filter(|reason| told.insert(reason.to_string()))
            .collect();
        let name = combatant.name().to_owned();
        let summary = alone.summary(combatant);
        Ok(Card {
            name,
            summary,
            space: combatant.area(),
            range,
            panels,
            facing: facing_panels(rules, combatant),
            left_out,
            reasons,
        })
    }

    /// The creature by itself, standing on the floor in the middle of a field.
    fn on_open_ground(&self, combatant: &Combatant) -> Result<Self, Error> {
        let creature = Creature {
            at: Square::new(450, 450),
            rides: None,
            holds: None,
            squeezed_into: None,
            facing: None,
            elevation: Length::ZERO,
            conditions: Vec::new(),
            ..(*combatant.creature).clone()
        };
        let setup = Setup {
            map: Map::new(1_000, 1_000),
            creatures: vec![creature],
            ..self.encounter.to_setup()
        };
        setup.validate().map(Self::new)
    }

    fn summary(&self, combatant: &Combatant) -> String {
        let body = &combatant.body;
        let rules = self.rules();
        let row = self.size(&SizeQuestion::new(body.size)).sizes[0];
        let modifiers = format!(
            " · attack and {} {:+} · maneuvers {:+}",
            rules.words.fixed_armor, row.attack, row.maneuver
        );
        let modifiers = if size::gives_modifiers(rules) {
            modifiers
        } else {
            String::new()
        };
        let size = body.size.title();
        let shape = body.shape();
        let space = body.space(rules);
        format!(
            "{size} ({shape}) · space {space}{modifiers} · {} rules, in {}",
            self.encounter.rules(),
            rules.game_name
        )
    }
}

fn facing_panels(rules: &RuleSet, combatant: &Combatant) -> Vec<FacingPanel> {
    let mut panels: Vec<FacingPanel> = Vec::new();
    if !*rules.facing.facing {
        return panels;
    }
    let own = combatant.area();
    let placed = combatant.placed().turned(Some(Facing::North));
    for weapon in combatant.melee() {
        let name = combatant.attack(weapon).name.clone();
        if let Some(panel) = panels.iter_mut().find(|it| it.hand == weapon.hand) {
            panel.attacks.push(name);
            continue;
        }
        let mut levels = Vec::new();
        for square in own
            .widened(1)
            .squares()
            .filter(|&it| !own.contains(Area::of(it)))
        {
            let bands = facing::bands_off(placed, FreeFlanks::of(weapon.hand), Area::of(square));
            levels.push((square, bands * *rules.advantage.facing_advantage));
        }
        panels.push(FacingPanel {
            hand: weapon.hand,
            attacks: vec![name],
            levels,
        });
    }
    panels
}

/// Each melee attack in each grip, with the names of those that reach as it does.
fn alike(rules: &RuleSet, combatant: &Combatant) -> Vec<(Weapon, Vec<String>)> {
    let mut groups: Vec<(Weapon, Vec<String>)> = Vec::new();
    let key = |weapon: &Weapon| {
        (
            weapon.reach,
            rules
                .wheels()
                .iter()
                .find(|&&it| it == weapon.origin_on(combatant.body.shape())),
        )
    };
    for weapon in combatant.melee() {
        let other = weapon.regripped(rules, &combatant.body);
        for weapon in [*weapon].into_iter().chain(other) {
            let grip = other.map_or(String::new(), |_| format!(" ({} grip)", weapon.grip));
            let name = format!("{}{grip}", combatant.attack(&weapon).name);
            match groups
                .iter_mut()
                .find(|(known, _)| key(known) == key(&weapon))
            {
                Some((_, names)) => names.push(name),
                None => groups.push((weapon, vec![name])),
            }
        }
    }
    groups
}

/// With wheels there is a row for each size on level ground, then for a Medium target at each of `rises`.
fn view(
    inquiry: &Inquiry<'_>,
    combatant: &Combatant,
    weapon: &Weapon,
    rises: &[Length],
) -> Budgeted<CardView> {
    let rules = inquiry.rules;
    let from = &combatant.silhouette();
    let row = |(size, rise): (Size, Length)| {
        let to = &Silhouette {
            feet: rise,
            ..Silhouette::standing(size)
        };
        let levels = rules.levels(Melee { weapon, from, to })?;
        let cell = |&wheel: &Wheel| {
            let left = levels.reach_for(weapon.reach.length, Some(wheel));
            (
                levels.beyond(wheel),
                levels.penalty(wheel),
                levels.squares_reached(left),
            )
        };
        Some(CardRow {
            size,
            rise,
            behemoth: size::is_behemoth(rules, from.size, size),
            wheels: Wheel::ALL.iter().map(cell).collect(),
            roll: Roll::of(
                size::attack(
                    rules,
                    (from.size, size),
                    Purpose::Creature,
                    &mut Why::silent(),
                )[0]
                .advantage,
            ),
            damage_scale: DamageRule::new(rules, from.size, size, None).scale(),
        })
    };
    let targets = Size::ALL
        .iter()
        .map(|&size| (size, Length::ZERO))
        .chain(rises.iter().map(|&it| (Size::Medium, it)));
    Ok(match targets.map(row).collect() {
        Some(rows) => CardView::Wheels {
            origin: weapon.origin_on(from.shape),
            rows,
        },
        None => CardView::Squares(inquiry.zone(combatant.placed(), &[*weapon], None)?),
    })
}
