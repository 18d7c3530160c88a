//! A creature's threat as a grid of characters.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use crate::error::Error;
use crate::grid::{Area, Square};
use crate::referee::{Referee, ThreatQuestion};
use crate::rules::Combatant;
use crate::units::words::list;

/// A grid wider than this many squares would wrap in any terminal.
const WIDEST: i32 = 50;

impl Referee {
    /// The squares that a creature threatens, drawn in plain text with a key, for a terminal or a chat.
    ///
    /// ```
    /// # use armspan::*;
    /// let referee = Referee::new(Setup::new(Rules::Chart).creature(Creature::new("A", Size::Small, [0, 0])).validate()?);
    /// assert!(referee.threat_grid(&ThreatQuestion::new("A"))?.starts_with(concat!(
    ///     "      0  1  2\n",
    ///     "  0   @  *  .\n",
    ///     "  1   *  *  .\n",
    /// )));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown.
    pub fn threat_grid(&self, question: &ThreatQuestion) -> Result<String, Error> {
        let threat = self.threat(question)?;
        let combatant = self.combatant(&question.name)?;
        let marked = threat
            .squares
            .iter()
            .chain(&threat.dead_zone)
            .map(|&square| Area::of(square));
        let view = marked
            .fold(combatant.area(), Area::spanning)
            .widened(1)
            .common(self.terrain().extent);
        if view.width.max(view.height) > WIDEST {
            return Ok(format!(
                "At {} x {} squares, the grid is too large to draw as text.\n",
                view.width, view.height
            ));
        }
        let sketch = Sketch {
            referee: self,
            combatant,
            view,
            threatened: threat.squares.into_iter().collect(),
            dead: threat.dead_zone.into_iter().collect(),
            others: self
                .combatants()
                .iter()
                .filter(|other| other.id != combatant.id && other.area().overlaps(view))
                .collect(),
        };
        let grid = sketch.grid();
        Ok(format!("{grid}\n{}", sketch.key(&grid)))
    }
}

struct Sketch<'a> {
    referee: &'a Referee,
    combatant: &'a Combatant,
    view: Area,
    threatened: HashSet<Square>,
    dead: HashSet<Square>,
    others: Vec<&'a Combatant>,
}

fn initial(combatant: &Combatant) -> char {
    combatant
        .name()
        .chars()
        .find(char::is_ascii_alphabetic)
        .map_or('?', |letter| letter.to_ascii_uppercase())
}

impl Sketch<'_> {
    fn grid(&self) -> String {
        let view = self.view;
        let passage = &self.referee.terrain().passage;
        let walled = |square: Square, way| {
            let next = square.shifted(way);
            view.holds(next)
                && !passage.is_solid(square)
                && !passage.is_solid(next)
                && !passage.can_step(Area::of(square), way)
        };
        let mut lines = vec![
            (view.x..view.right()).fold("    ".to_owned(), |mut line, x| {
                let _ = write!(line, "{:>3}", x % 100);
                line
            }),
        ];
        for y in view.y..view.bottom() {
            let row = || (view.x..view.right()).map(|x| Square::new(x, y));
            let cells = row().flat_map(|square| {
                self.cell(square)
                    .into_iter()
                    .chain([if walled(square, (1, 0)) { '|' } else { ' ' }])
            });
            lines.push(format!("{y:>3}  {}", cells.collect::<String>()));
            if row().any(|square| walled(square, (0, 1))) {
                lines.push(row().fold("     ".to_owned(), |line, square| {
                    line + if walled(square, (0, 1)) { "---" } else { "   " }
                }));
            }
        }
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }

    /// Who is there, then what the square is.
    fn cell(&self, square: Square) -> [char; 2] {
        let terrain = self.referee.terrain();
        let other = self
            .others
            .iter()
            .find(|other| other.area().holds(square))
            .map(|other| initial(other));
        let mark = match square {
            _ if self.threatened.contains(&square) => '*',
            _ if self.dead.contains(&square) => 'o',
            _ if self.combatant.area().holds(square) => '@',
            _ if terrain.passage.is_solid(square) => '#',
            _ if terrain.has_ground(square) => '~',
            _ => '.',
        };
        [other.unwrap_or(' '), mark]
    }

    fn key(&self, grid: &str) -> String {
        let marks = [
            ('*', "threatened"),
            ('o', "dead zone"),
            ('#', "solid"),
            ('~', "difficult"),
            ('|', "wall"),
            ('-', "wall"),
        ];
        let used = marks
            .into_iter()
            .filter(|&(mark, _)| grid.contains(mark))
            .map(|(mark, what)| format!("{mark} {what}"));
        let mut names: BTreeMap<char, Vec<&str>> = BTreeMap::new();
        self.others
            .iter()
            .for_each(|other| names.entry(initial(other)).or_default().push(other.name()));
        let names = names
            .into_iter()
            .map(|(letter, names)| format!("{letter} {}", list(names)));
        let entries: Vec<String> = [format!("@ {}", self.combatant.name())]
            .into_iter()
            .chain(used)
            .chain(names)
            .collect();
        entries
            .chunks(4)
            .flat_map(|line| ["  ".to_owned(), line.join("   "), "\n".to_owned()])
            .collect()
    }
}
