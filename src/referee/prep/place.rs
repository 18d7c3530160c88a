//! The places to attack from: what each is worth, and their order.

use schemars::JsonSchema;
use serde::Serialize;

use crate::encounter::Edit;
use crate::grid::{Budgeted, Square};
use crate::referee::Provocation;
use crate::referee::movement::{outreaching, provoked_names};
use crate::referee::scene::{Engagement, Inquiry};
use crate::referee::search::{Aim, Arrival, Mover};
use crate::rules::movement::{action_points, gait, speed};
use crate::rules::{Combatant, Gait, Grip, Placed, Position, RuleSet, Weapon, Why};
use crate::units::Length;
use crate::units::words::{count, list};

/// One place from which the attack can be made, and the safest way there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// The attacker's top-left square there.
    pub at: Square,
    /// The part of its footprint that it is in, if it is squeezed there.
    pub squeezed_into: Option<Square>,
    /// The height of its feet there.
    pub feet_ft: Length,
    /// Whether that is above the floor.
    pub aloft: bool,
    /// For a flier or its rider, the `elevation` of the move there: the height of the feet that fly.
    pub elevation_ft: Option<Length>,
    /// What the safest route costs.
    pub cost_ft: Length,
    /// How many moves at its speed that takes.
    pub moves: Option<i32>,
    /// In a game that has them, the action points for that route and any change of grip, without the attack's.
    pub action_points: Option<i32>,
    /// How many rounds go by before the attack: 0 if it can be made in this one. None if it has no speed to go by.
    pub rounds: Option<i32>,
    /// What the cheapest route costs, to any height or part there that is as good to attack from. If that is less, it provokes more.
    pub cheapest_ft: Length,
    /// The kind of move: a 5-ft step where that provokes fewer foes than a walk, is shorter or quicker, or no walk gets there.
    #[serde(rename = "as")]
    pub gait: Gait,
    /// Who gets an attack of opportunity on the way.
    pub provokes: Vec<Provocation>,
    /// Who gets one for the attack itself, as for a shot from a threatened square.
    pub attack_provokes: Vec<String>,
    /// The foes that may follow it there, if it takes a 5-ft step.
    pub followed_by: Vec<String>,
    /// Whether it flanks the target there.
    pub flanking: bool,
    /// Whether a shot from there is hindered by cover.
    pub cover: bool,
    /// Whether a shot from there takes the penalty for shooting into melee.
    pub into_melee: bool,
    /// Whether the target could hit it there in melee, without moving.
    pub hit_back: bool,
    /// The attack to use.
    pub with: String,
    /// The grip to change to, if the present one will not do.
    pub grip: Option<Grip>,
    /// The edits that put it there, with that grip.
    pub edits: Vec<Edit>,
}

impl Place {
    pub(super) fn is_here(&self) -> bool {
        self.cost_ft == Length::ZERO
    }

    pub(super) fn is_this_round(&self) -> bool {
        self.rounds == Some(0)
    }

    /// Less is better.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let swings = self.provokes.len() + self.attack_provokes.len() + self.followed_by.len();
        let hindrances = u8::from(self.cover) + u8::from(self.into_melee);
        (
            self.rounds.unwrap_or(i32::MAX),
            swings,
            !self.flanking,
            hindrances,
            self.cost_ft,
            self.grip.is_some(),
            self.hit_back,
            self.at.y,
            self.at.x,
        )
    }

    /// The attack is `named` where it could be of either kind.
    pub(super) fn describe(&self, rules: &RuleSet, named: bool) -> String {
        let at = self.at;
        let mut parts = vec![match self.gait {
            _ if self.is_here() => format!("stay at {at}"),
            Gait::Step => format!("a {} to {at}", rules.words.step),
            _ => format!("move {} to {at}", self.cost_ft),
        }];
        if let Some(moves @ 2..) = self.moves {
            parts.push(format!("in {}", count(moves, "move")));
        }
        if let Some(part) = self.squeezed_into {
            parts.push(format!("squeezed into {part}"));
        }
        if self.feet_ft > Length::ZERO {
            parts.push(format!("{} up", self.feet_ft));
        }
        if named {
            parts.push(format!("using {}", self.with));
        }
        if let Some(grip) = self.grip {
            parts.push(format!("with a {grip} grip"));
        }
        if let Some(points @ 1..) = self.action_points {
            parts.push(format!("for {}", action_points::in_words(points)));
        }
        self.describe_the_fight(&mut parts);
        parts.join(", ")
    }

    fn describe_the_fight(&self, parts: &mut Vec<String>) {
        if self.flanking {
            parts.push("flanking".to_owned());
        }
        if self.cover {
            parts.push("with cover in the way".to_owned());
        }
        if self.into_melee {
            parts.push("with the penalty for shooting into melee".to_owned());
        }
        if !self.provokes.is_empty() {
            parts.push(format!("provoking {}", provoked_names(&self.provokes)));
        }
        if let Some(foes) = outreaching(&self.provokes) {
            parts.push(format!(
                "where the longer reach of {foes} gets a free swing"
            ));
        }
        if !self.attack_provokes.is_empty() {
            parts.push(format!(
                "where the attack provokes {}",
                list(&self.attack_provokes)
            ));
        }
        if !self.followed_by.is_empty() {
            parts.push(format!("where {} may follow", list(&self.followed_by)));
        }
        if !self.hit_back {
            parts.push("out of the target's reach".to_owned());
        }
    }
}

/// The places for one kind of attack.
pub(super) struct Places {
    /// Best first.
    pub ranked: Vec<Place>,
    pub proven: bool,
}

/// What a position is worth, however it is come to.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outlook {
    aloft: bool,
    needs_a_grip: bool,
    attack_provokes: Vec<String>,
    flanking: bool,
    cover: bool,
    into_melee: bool,
    hit_back: bool,
}

/// What is the same for every place.
struct Appraiser<'a> {
    aim: &'a Aim<'a>,
    mover: Mover<'a>,
    target: &'a Combatant,
    engagement: Option<Engagement>,
}

impl Inquiry<'_> {
    /// Those within `limit` squares. `mover` has ready what the move is made for.
    pub(super) fn places(
        &self,
        mover: &Combatant,
        aim: &Aim<'_>,
        target: &Combatant,
        limit: u32,
    ) -> Budgeted<Places> {
        let mut appraiser = Appraiser {
            aim,
            mover: Mover::new(self, mover, Gait::Walk).within(limit),
            target,
            engagement: None,
        };
        if aim.weapons.iter().any(|weapon| weapon.ranged) {
            appraiser.engagement = self.engagement(aim.attacker, target)?;
        }
        let arrivals = aim.arrivals(&appraiser.mover, limit, |position, weapon| {
            appraiser.outlook(appraiser.arrived(position, Gait::Walk), weapon)
        })?;
        let mut ranked = Vec::new();
        for arrival in &arrivals.all {
            ranked.extend(appraiser.place(arrival)?);
        }
        ranked.sort_by_key(Place::rank);
        Ok(Places {
            ranked,
            proven: arrivals.proven,
        })
    }
}

impl Appraiser<'_> {
    /// One that has a facing ends a walk facing its target, whichever way it came.
    fn arrived(&self, position: Position, gait: Gait) -> Placed<'_> {
        let attacker = self.aim.attacker;
        let there = attacker.at(position);
        if position == attacker.position {
            return there;
        }
        let way = there.block().area.bearing_of(self.target.area());
        there.turned(gait::facing_for(gait, attacker.facing, way))
    }

    fn outlook(&self, there: Placed<'_>, weapon: &Weapon) -> Budgeted<Outlook> {
        let inquiry = self.aim.inquiry;
        let target = self.target;
        let mut outlook = inquiry.supposing(there, || {
            Ok(Outlook {
                aloft: there.position.aloft,
                needs_a_grip: there.combatant.attack(weapon).grip != weapon.grip,
                attack_provokes: inquiry.provoked_by_attack(
                    there,
                    weapon,
                    Some(target),
                    &mut Why::silent(),
                )?,
                flanking: inquiry.flank(there, weapon, target.placed())?.is_some(),
                hit_back: inquiry.can_reach(target.placed(), &there.silhouette())?,
                ..Outlook::default()
            })
        })?;
        if weapon.ranged {
            inquiry.budget.spend(inquiry.combatants.len())?;
            let shot =
                self.aim
                    .shot_hindrances(there.position, target, self.engagement.as_ref())?;
            outlook.cover = shot.cover;
            outlook.into_melee = shot.into_melee;
        }
        Ok(outlook)
    }

    /// `None` if no attack can be made from there.
    fn place(&self, arrival: &Arrival) -> Budgeted<Option<Place>> {
        let inquiry = self.aim.inquiry;
        let rules = inquiry.rules;
        let attacker = self.aim.attacker;
        let walk = &arrival.walk;
        let position = walk.end();
        let Some(weapon) = self.aim.weapon_from(position)? else {
            return Ok(None);
        };
        let there = self.arrived(position, arrival.gait);
        let outlook = self.outlook(there, weapon)?;
        let regrip = attacker.edit_to_wield(weapon);
        let moves = speed::moves(self.mover.speed_on(walk), walk.length());
        let mut action_points = self
            .mover
            .action_points(arrival.gait, walk)
            .map(|it| it.points);
        if regrip.is_some() {
            action_points = action_points.map(|points| points + *rules.points.grip_points);
        }
        let full_moves = if walk.cost == 0 || arrival.gait == Gait::Step {
            Some(0)
        } else {
            moves
        };
        let rounds = full_moves.map(|moves| {
            inquiry.ask(|rules| speed::rounds_before_attack(rules, attacker, moves, action_points))
        });
        let mut place = Place {
            at: position.at,
            squeezed_into: position.squeezed_into(),
            feet_ft: there.silhouette().feet,
            aloft: position.aloft,
            elevation_ft: self.mover.combatant.altitude.map(|_| position.feet),
            cost_ft: walk.length(),
            moves,
            action_points,
            rounds,
            cheapest_ft: Length::squares(arrival.cheapest as i32),
            gait: arrival.gait,
            provokes: self.mover.provocations(walk),
            attack_provokes: outlook.attack_provokes,
            followed_by: Vec::new(),
            flanking: outlook.flanking,
            cover: outlook.cover,
            into_melee: outlook.into_melee,
            hit_back: outlook.hit_back,
            with: attacker.attack(weapon).name.clone(),
            grip: regrip.is_some().then_some(weapon.grip),
            edits: inquiry.edits_to_put(there),
        };
        place.edits.extend(regrip);
        if arrival.gait == Gait::Step {
            for foe in Mover::new(inquiry, attacker, Gait::Step).followers(walk)? {
                place.followed_by.push(foe.name().to_owned());
            }
        }
        Ok(Some(place))
    }
}
