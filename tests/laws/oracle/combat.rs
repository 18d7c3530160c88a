//! Cover, threats and flanks.

use armspan::{Attack, Condition, Cover, Rules, Square};

use super::geometry::{corners, crosses_opposite_faces, enters, is_clear};
use super::{Figure, World};

impl World {
    pub fn attacks(&self, figure: Figure) -> Vec<Attack> {
        let attacks = &self.creature(figure).attacks;
        if attacks.is_empty() { vec![Attack::new("natural reach")] } else { attacks.clone() }
    }

    pub fn threatening(&self, figure: Figure) -> impl Iterator<Item = Attack> + use<> {
        let able = !self.is(figure, Condition::Helpless);
        self.attacks(figure).into_iter().filter(move |it| able && it.ready && it.threatens && !it.ranged)
    }

    /// The squares of the target that the attack gets to, walls aside.
    pub fn reached(&self, attacker: Figure, attack: &Attack, target: Figure) -> Vec<Square> {
        if attack.ranged {
            return target.squares().collect();
        }
        let Some(reach) = self.reach(attacker, attack, target) else { return Vec::new() };
        let covered = |&square: &Square| {
            Figure { part: (square, 1), ..target }.cubes(reach.flat).any(|cube| self.covers(attacker, reach, cube))
        };
        target.squares().filter(covered).collect()
    }

    /// Whether any of the 16 lines between two squares is clear of walls.
    fn sees(&self, from: Square, to: Square) -> bool {
        from == to || self.walls.is_empty() || {
            let ends = corners(to, &self.walls);
            corners(from, &self.walls).iter().any(|&a| ends.iter().any(|&b| is_clear(a, b, &self.walls)))
        }
    }

    fn cover_between(&self, from: Square, to: Square, screens: &[Figure]) -> Cover {
        if from == to {
            return Cover::None;
        }
        let (starts, ends) = (corners(from, &self.walls), corners(to, &self.walls));
        let clear = starts.map(|a| ends.map(|b| is_clear(a, b, &self.walls)));
        let unscreened = |a| ends.iter().all(|&b| !screens.iter().any(|screen| enters(a, b, screen.part)));
        let open = if (from.x - to.x).abs() <= 1 && (from.y - to.y).abs() <= 1 {
            clear == [[true; 4]; 4]
        } else {
            (0..4).any(|corner| clear[corner] == [true; 4] && unscreened(starts[corner]))
        };
        match open {
            true => Cover::None,
            false if clear == [[false; 4]; 4] => Cover::Total,
            false => Cover::Cover,
        }
    }

    /// `None` if the attack reaches no square of the target.
    pub fn cover(&self, attacker: Figure, attack: &Attack, target: Figure) -> Option<Cover> {
        let screens = |&other: &Figure| {
            other.who != target.who
                && !self.is_slight(other)
                && !self.is(other, Condition::Helpless)
                && other.is_level_with(target)
        };
        let screens: Vec<Figure> = self.others(attacker).filter(screens).collect();
        let mut least = None;
        for to in self.reached(attacker, attack, target) {
            for from in attacker.squares() {
                least = Some(self.cover_between(from, to, &screens).min(least.unwrap_or(Cover::Total)));
                if least == Some(Cover::None) {
                    return least;
                }
            }
        }
        least
    }

    pub fn can_attack(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        let is_seen = |to| attacker.squares().any(|from| self.sees(from, to));
        !self.is(attacker, Condition::Helpless) && self.reached(attacker, attack, target).into_iter().any(is_seen)
    }

    /// The longest reach, in squares, with which one threatens the other.
    pub fn threat(&self, attacker: Figure, target: Figure) -> Option<i32> {
        let landing = self.threatening(attacker).filter(|attack| self.can_attack(attacker, attack, target));
        landing.filter_map(|attack| self.reach(attacker, &attack, target)).map(|reach| reach.squares).max()
    }

    /// The squares on which the target would be threatened, outside the attacker's own space.
    pub fn threatened_squares(&self, attacker: Figure, target: Figure) -> Vec<Square> {
        let threatened = |&square: &Square| {
            let there = self.figure(target.who, target.size, square, (square, 1));
            let there = if target.holds(square) { Figure { feet: target.feet, ..there } } else { there };
            !there.overlaps(attacker)
                && !self.setup.map.solid.contains(&square)
                && self.threat(attacker, there).is_some()
        };
        self.squares().filter(threatened).collect()
    }

    pub fn are_opposite(&self, a: Figure, b: Figure, target: Figure) -> bool {
        let flat = self.setup.rules == Rules::Wheel;
        let (low, high) = (target.cubes(flat).min().unwrap(), target.cubes(flat).max().unwrap().map(|it| it + 1));
        a.cubes(flat).any(|from| b.cubes(flat).any(|to| crosses_opposite_faces(from, to, low, high)))
    }

    pub fn flanks(&self, attacker: Figure, target: Figure) -> bool {
        let helps = |ally: Figure| {
            ally.who != target.who
                && !self.are_foes(attacker, ally)
                && self.threat(ally, target) > Some(0)
                && self.are_opposite(attacker, ally, target)
        };
        !self.creature(target).swarm && self.threat(attacker, target) > Some(0) && self.others(attacker).any(helps)
    }

    /// Each attacker and a foe that it threatens, and the same for flanks. Each pair's threat is worked out once.
    pub fn threats_and_flanks(&self) -> [Vec<[String; 2]>; 2] {
        let pairs = self.figures.iter().flat_map(|&a| self.others(a).map(move |b| (a, b)));
        let foes = pairs.filter(|&(a, b)| self.are_foes(a, b));
        let threats: Vec<_> = foes.filter_map(|(a, b)| Some((a, b, self.threat(a, b)?))).collect();
        let is_flank = |&&(a, target, reach): &&(Figure, Figure, i32)| {
            let allies = threats.iter().filter(|it| it.1.who == target.who && it.2 > 0 && it.0.who != a.who);
            let mut allies = allies.map(|it| it.0).filter(|&ally| !self.are_foes(a, ally));
            reach > 0 && !self.creature(target).swarm && allies.any(|ally| self.are_opposite(a, ally, target))
        };
        let names = |&(a, b, _): &(Figure, Figure, i32)| [a, b].map(|figure| self.name(figure).to_owned());
        [threats.iter().map(names).collect(), threats.iter().filter(is_flank).map(names).collect()]
    }
}
