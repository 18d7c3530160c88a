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
            vec![Attack::new("natural reach")]
        } else {
            attacks.clone()
        }
    }

    pub fn threatening(&self, figure: Figure) -> impl Iterator<Item = Attack> + use<> {
        let able = self.can_fight(figure) && !self.creature(figure).swarm;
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
            Figure {
                part: (square, 1),
                ..target
            }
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

    fn cover_between(&self, view: View<'_>, from: Square, to: Square, screens: &[Figure]) -> Cover {
        if from == to {
            return Cover::None;
        } else if !view.sees(from, to) {
            return Cover::Total;
        }
        let starts = corners(from, &self.walls);
        let ends = corners(to, &self.walls);
        let open = if (from.x - to.x).abs() <= 1 && (from.y - to.y).abs() <= 1 {
            let is_a_wall = |it: &Ridge| it.wall.is_some() && !view.is_struck_over(it);
            starts
                .iter()
                .all(|&a| ends.iter().all(|&b| view.is_open([a, b], is_a_wall)))
                && Self::has_open_corner(view, [starts, ends], &[], true)
        } else {
            Self::has_open_corner(view, [starts, ends], screens, true)
        };
        if open { Cover::None } else { Cover::Cover }
    }

    /// From one corner of the attacker's space to the corners of the target's whole space.
    fn cover_from_a_shot(&self, attacker: Figure, target: Figure, screens: &[Figure]) -> Cover {
        let outer = |Figure {
                         part: (at, side), ..
                     }| {
            let of = |corner: usize, [x, y]: [i32; 2]| {
                corners(Square::new(at.x + x, at.y + y), &self.walls)[corner]
            };
            [
                of(0, [0, 0]),
                of(1, [0, side - 1]),
                of(2, [side - 1, 0]),
                of(3, [side - 1, side - 1]),
            ]
        };
        if !self.has_line_to(attacker, target) {
            Cover::Total
        } else if attacker.squares().any(|square| target.holds(square))
            || Self::has_open_corner(
                self.view(attacker, target),
                [outer(attacker), outer(target)],
                screens,
                false,
            )
        {
            Cover::None
        } else {
            Cover::Cover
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
            is_third && !is_passed && !self.is_slight(other) && self.takes_up_space(other)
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
        self.is_on_guard(foe, target)
            && self
                .threatening(foe)
                .any(|attack| self.cover_past(foe, &attack, target, passing) == Some(Cover::None))
    }

    pub fn can_attack(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        let can_aim = !attack.ranged || attack.while_prone || !self.is(attacker, Condition::Prone);
        self.can_fight(attacker) && can_aim && self.lands(attacker, attack, target)
    }

    /// The longest reach, in squares, with which one threatens the other.
    pub fn threat(&self, attacker: Figure, target: Figure) -> Option<i32> {
        let landing = self
            .threatening(attacker)
            .filter(|attack| self.can_attack(attacker, attack, target));
        landing
            .filter_map(|attack| self.reach_in_sight(attacker, &attack, target))
            .map(|reach| reach.squares)
            .max()
    }

    /// The squares on which the target would be threatened, outside the attacker's own space.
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
                && self.threat(attacker, there).is_some()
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
            && !self.creature(target).swarm
            && !self.has(target, Trait::Unflankable)
            && (allies.iter().any(is_opposite)
                || (self.has(attacker, Trait::GangUp) && allies.len() >= 2))
    }

    /// For a melee attack that can be made. Only the ally need threaten.
    pub fn flanks(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        let allies = self
            .others(attacker)
            .filter(|&it| !self.are_foes(attacker, it) && !self.go_together(it, target));
        let allies: Vec<_> = allies
            .filter_map(|ally| Some((ally, self.threat(ally, target)?)))
            .collect();
        let reach = self
            .reach_in_sight(attacker, attack, target)
            .map(|reach| reach.squares)
            .max(self.threat(attacker, target));
        self.makes_flank(attacker, reach.unwrap(), target, &allies)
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
            let allies = threats
                .iter()
                .filter(|it| it.1.who == target.who && it.0.who != a.who);
            let allies: Vec<_> = allies
                .filter(|it| !self.are_foes(a, it.0))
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
