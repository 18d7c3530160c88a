//! Cover, threats and flanks.

use armspan::{Attack, Condition, Cover, Rules, Square, Trait};

use super::geometry::{Corner, corners, crosses_opposite_faces};
use super::height::Ridge;
use super::reach::Reach;
use super::sight::View;
use super::{Figure, World};

impl World {
    pub fn attacks(&self, figure: Figure) -> Vec<Attack> {
        let attacks = &self.creature(figure).attacks;
        if attacks.is_empty() {
            let mut natural = Attack::new("natural reach");
            natural.touch = self.has(figure, Trait::Incorporeal);
            vec![natural]
        } else {
            attacks.clone()
        }
    }

    pub fn threatening(&self, figure: Figure) -> impl Iterator<Item = Attack> + use<> {
        let able = self.can_threaten(figure) && !self.creature(figure).swarm;
        self.attacks(figure)
            .into_iter()
            .filter(move |it| able && it.ready && it.threatens != Some(false) && !it.ranged)
    }

    /// The squares of the target that the attack gets to, walls aside.
    pub fn reached(&self, attacker: Figure, attack: &Attack, target: Figure) -> Vec<Square> {
        if attack.ranged {
            return target.squares().collect();
        }
        self.covered(attacker, self.reach(attacker, attack, target), target)
    }

    /// The same, for the wheels that nothing hides.
    fn struck(&self, attacker: Figure, attack: &Attack, target: Figure) -> Vec<Square> {
        let reached = self.reached(attacker, attack, target);
        if attack.ranged || reached.is_empty() || self.setup.rules != Rules::Wheel {
            return reached;
        }
        self.covered(
            attacker,
            self.reach_in_sight(attacker, attack, target),
            target,
        )
    }

    /// Whether it gets to some square that it can see.
    pub(super) fn lands(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        self.struck(attacker, attack, target)
            .into_iter()
            .any(|to| self.view(attacker, target).sees_square(to))
    }

    pub(super) fn covered(
        &self,
        attacker: Figure,
        reach: Option<Reach>,
        target: Figure,
    ) -> Vec<Square> {
        let Some(reach) = reach else {
            return Vec::new();
        };
        let covered = |&square: &Square| {
            target
                .confined_to(square, 1)
                .cubes(reach.flat)
                .any(|cube| self.covers(attacker, reach, cube))
        };
        target.squares().filter(covered).collect()
    }

    /// Whether any square of one sees any square of the other.
    pub(super) fn has_line_to(&self, from: Figure, to: Figure) -> bool {
        to.squares()
            .any(|square| self.view(from, to).sees_square(square))
    }

    /// Whether all the lines from one of the corners in `starts` miss every screen and all else that gives cover.
    fn has_open_corner(
        view: View<'_>,
        [starts, ends]: [[Corner; 4]; 2],
        screens: &[Figure],
        melee: bool,
    ) -> bool {
        let is_open = |line| {
            view.is_open(line, |it| {
                !(melee && view.is_struck_over(it)) && view.gives_cover(line, it)
            }) && !screens.iter().any(|&screen| view.meets(line, screen))
        };
        starts
            .iter()
            .any(|&a| ends.iter().all(|&b| is_open([a, b])))
    }

    fn cover_from_best_corner(
        &self,
        view: View<'_>,
        &corners: &[[Corner; 4]; 2],
        screens: &[Figure],
        melee: bool,
    ) -> Cover {
        if Self::has_open_corner(view, corners, screens, melee) {
            Cover::None
        } else if self.is_niche() && Self::has_open_corner(view, corners, &[], melee) {
            Cover::Soft
        } else {
            Cover::Cover
        }
    }

    fn cover_between(&self, view: View<'_>, from: Square, to: Square, screens: &[Figure]) -> Cover {
        if from == to {
            return Cover::None;
        } else if !view.sees(from, to) {
            return Cover::Total;
        }
        let starts = corners(from, &self.walls);
        let ends = corners(to, &self.walls);
        if (from.x - to.x).abs() > 1 || (from.y - to.y).abs() > 1 {
            return self.cover_from_best_corner(view, &[starts, ends], screens, true);
        }
        let is_open = |line| {
            view.is_open(line, |it: &Ridge| {
                let is_high_enough = !self.is_niche() || view.gives_cover(line, it);
                it.wall.is_some() && !view.is_struck_over(it) && is_high_enough
            })
        };
        if starts
            .iter()
            .all(|&a| ends.iter().all(|&b| is_open([a, b])))
        {
            self.cover_from_best_corner(view, &[starts, ends], &[], true)
        } else {
            Cover::Cover
        }
    }

    /// From one corner of the attacker's space to the corners of the target's whole space, or in Niche D20 of any square of it.
    fn cover_from_a_shot(&self, attacker: Figure, target: Figure, screens: &[Figure]) -> Cover {
        let outer = |figure: Figure| {
            let (at, [width, height]) = figure.body;
            let of = |corner: usize, [x, y]: [i32; 2]| {
                corners(Square::new(at.x + x, at.y + y), &self.walls)[corner]
            };
            [
                of(0, [0, 0]),
                of(1, [0, height - 1]),
                of(2, [width - 1, 0]),
                of(3, [width - 1, height - 1]),
            ]
        };
        if !self.has_line_to(attacker, target) {
            return Cover::Total;
        } else if attacker.shares_a_square_with(target) {
            return Cover::None;
        }
        let view = self.view(attacker, target);
        let starts = outer(attacker);
        let whole = self.cover_from_best_corner(view, &[starts, outer(target)], screens, false);
        let cover_of = |square, starts| {
            self.cover_from_best_corner(
                view,
                &[starts, corners(square, &self.walls)],
                screens,
                false,
            )
        };
        if whole == Cover::None || target.body.1 == [1, 1] {
            return whole;
        } else if self.is_niche() {
            return target
                .squares()
                .filter(|&square| view.has_a_line(starts, corners(square, &self.walls)))
                .map(|square| cover_of(square, starts))
                .fold(whole, Cover::min);
        }
        let shows_most = |corner| {
            let clear = target
                .squares()
                .filter(|&square| cover_of(square, [corner; 4]) == Cover::None);
            2 * clear.count() > target.squares().count()
        };
        if starts.into_iter().any(shows_most) {
            Cover::Partial
        } else {
            whole
        }
    }

    /// `None` if the attack reaches no square of the target.
    pub fn cover(&self, attacker: Figure, attack: &Attack, target: Figure) -> Option<Cover> {
        self.cover_past(attacker, attack, target, false)
    }

    /// With `passing`, the target is moving, and has no cover from a friend whose space it is in.
    fn cover_past(
        &self,
        attacker: Figure,
        attack: &Attack,
        target: Figure,
        passing: bool,
    ) -> Option<Cover> {
        let screens = |&other: &Figure| {
            let is_passed = passing && other.overlaps(target) && !self.are_foes(other, target);
            let is_third = !self.go_together(other, attacker) && !self.go_together(other, target);
            is_third && !is_passed && self.gives_cover(other)
        };
        let screens: Vec<Figure> = self.others(attacker).filter(screens).collect();
        if attack.ranged {
            return Some(self.cover_from_a_shot(attacker, target, &screens));
        }
        let mut least = None;
        for to in self.struck(attacker, attack, target) {
            for from in attacker.squares() {
                least = Some(
                    self.cover_between(self.view(attacker, target), from, to, &screens)
                        .min(least.unwrap_or(Cover::Total)),
                );
                if least == Some(Cover::None) {
                    return least;
                }
            }
        }
        least
    }

    /// Whether `foe` gets an attack of opportunity on the target, where it stands or as it is `passing`.
    pub fn has_opening(&self, foe: Figure, target: Figure, passing: bool) -> bool {
        if !self.is_on_guard(foe, target) {
            return false;
        } else if self.is_2d10() {
            return self.threat(foe, target).is_some() && self.threat(target, foe).is_none();
        }
        self.bearing_on(foe, target)
            .any(|attack| self.cover_past(foe, &attack, target, passing) == Some(Cover::None))
    }

    /// The attacks that would threaten the target, reach and cover aside.
    fn bearing_on(&self, attacker: Figure, target: Figure) -> impl Iterator<Item = Attack> {
        let is_confined = self.is_2d10() && self.is(attacker, Condition::Prone);
        self.threatening(attacker).filter(move |attack| {
            self.can_wield(attacker, attack, target)
                && self.attack_bands_off(attacker, attack, target) == 0
                && (!is_confined || attacker.shares_a_square_with(target))
        })
    }

    pub fn can_attack(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        // No attack in the scenes is a bow.
        let shoots_lying = attack.while_prone || self.is_niche();
        let can_aim = !attack.ranged || shoots_lying || !self.is(attacker, Condition::Prone);
        self.can_fight(attacker)
            && can_aim
            && self.can_wield(attacker, attack, target)
            && self.lands(attacker, attack, target)
    }

    /// The longest reach, in squares, with which one threatens the other.
    pub fn threat(&self, attacker: Figure, target: Figure) -> Option<i32> {
        let is_open = |attack: &Attack| {
            !self.is_niche() || self.cover(attacker, attack, target) == Some(Cover::None)
        };
        self.bearing_on(attacker, target)
            .filter(|attack| self.lands(attacker, attack, target) && is_open(attack))
            .filter_map(|attack| self.reach_in_sight(attacker, &attack, target))
            .map(|reach| reach.squares)
            .max()
    }

    /// The squares on which the target would be threatened but for cover, outside the attacker's own space.
    pub fn threatened_squares(&self, attacker: Figure, target: Figure) -> Vec<Square> {
        let threatened = |&square: &Square| {
            let there = self.figure(target.who, target.size, square, (square, 1));
            let there = Figure {
                width: target.width,
                ..there
            };
            let there = if target.holds(square) {
                Figure {
                    feet: target.feet,
                    ..there
                }
            } else {
                there
            };
            !there.overlaps(attacker)
                && !self.setup.map.solid.contains(&square)
                && self
                    .bearing_on(attacker, there)
                    .any(|attack| self.lands(attacker, &attack, there))
        };
        self.squares().filter(threatened).collect()
    }

    pub fn are_opposite(&self, a: Figure, b: Figure, target: Figure) -> bool {
        let flat = self.setup.rules == Rules::Wheel;
        let low = target.cubes(flat).min().unwrap();
        let high = target.cubes(flat).max().unwrap().map(|it| it + 1);
        a.cubes(flat).any(|from| {
            b.cubes(flat)
                .any(|to| crosses_opposite_faces(from, to, low, high))
        })
    }

    /// Whether an attack of this reach flanks, given each ally that threatens the target and its reach.
    fn makes_flank(
        &self,
        attacker: Figure,
        reach: i32,
        target: Figure,
        allies: &[(Figure, i32)],
    ) -> bool {
        let is_opposite =
            |&(ally, reach): &(Figure, i32)| reach > 0 && self.are_opposite(attacker, ally, target);
        reach > 0
            && !self.is_2d10()
            && !self.creature(target).swarm
            && !self.has(target, Trait::Unflankable)
            && (allies.iter().any(is_opposite)
                || (self.has(attacker, Trait::GangUp) && allies.len() >= 2))
    }

    /// In Niche D20 any two of the target's foes will do.
    fn may_partner(&self, attacker: Figure, other: Figure, target: Figure) -> bool {
        let is_a_rival = self.is_niche() && self.are_foes(other, target);
        other.who != attacker.who
            && !self.go_together(other, target)
            && (is_a_rival || !self.are_foes(attacker, other))
    }

    /// For a melee attack that can be made. Only the ally need threaten, except in Niche D20.
    pub fn flanks(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        let allies: Vec<_> = self
            .others(attacker)
            .filter(|&it| self.may_partner(attacker, it, target))
            .filter_map(|ally| Some((ally, self.threat(ally, target)?)))
            .collect();
        let by_attack = self
            .reach_in_sight(attacker, attack, target)
            .filter(|_| !self.is_niche());
        let reach = by_attack
            .map(|reach| reach.squares)
            .max(self.threat(attacker, target));
        self.makes_flank(attacker, reach.unwrap_or(0), target, &allies)
    }

    /// Whether it has Niche D20's condition: two foes threaten it from opposite sides.
    pub fn is_flanked(&self, target: Figure) -> bool {
        let foes: Vec<Figure> = self
            .others(target)
            .filter(|&foe| self.are_foes(foe, target) && self.threat(foe, target) > Some(0))
            .collect();
        let has_an_opposite = |&foe: &Figure| {
            foes.iter()
                .any(|&other| other.who != foe.who && self.are_opposite(foe, other, target))
        };
        self.is_niche()
            && !self.creature(target).swarm
            && !self.has(target, Trait::Unflankable)
            && foes.iter().any(has_an_opposite)
    }

    /// Each attacker and a foe that it threatens, and the same for flanks. Each pair's threat is worked out once.
    pub fn threats_and_flanks(&self) -> [Vec<[String; 2]>; 2] {
        let pairs = self
            .figures
            .iter()
            .flat_map(|&a| self.others(a).map(move |b| (a, b)));
        let foes = pairs.filter(|&(a, b)| self.are_foes(a, b));
        let threats: Vec<_> = foes
            .filter_map(|(a, b)| Some((a, b, self.threat(a, b)?)))
            .collect();
        let is_flank = |&&(a, target, reach): &&(Figure, Figure, i32)| {
            let allies = threats.iter().filter(|it| it.1.who == target.who);
            let allies: Vec<_> = allies
                .filter(|it| self.may_partner(a, it.0, target))
                .map(|it| (it.0, it.2))
                .collect();
            self.makes_flank(a, reach, target, &allies)
        };
        let names =
            |&(a, b, _): &(Figure, Figure, i32)| [a, b].map(|figure| self.name(figure).to_owned());
        [
            threats.iter().map(names).collect(),
            threats.iter().filter(is_flank).map(names).collect(),
        ]
    }
}
