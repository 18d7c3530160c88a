//! The manual of rules: its headings, and its drawn grids, read from the page itself.

use armspan::{AttackQuestion, Cover, MoveQuestion, Referee, Rule, Square};

use crate::scene::{Ask, SPEAR, cost, provoked, scene};

const MANUAL: &str = include_str!("../../docs/rules.md");
const DRAWN: [Rule; 7] = [
    Rule::SecondDiagonal,
    Rule::ReachWeapon,
    Rule::Flanking,
    Rule::Cover,
    Rule::Movement,
    Rule::Squeezing,
    Rule::Opportunity,
];

/// The marks of the grid in a rule's section, row by row.
struct Grid(Vec<(char, Square)>);

impl Grid {
    fn of(rule: Rule) -> Self {
        let text = rule.explanation();
        let rows = text
            .lines()
            .skip_while(|&line| line != "```text")
            .skip(1)
            .take_while(|&line| line != "```");
        let marks = |(row, y): (&str, i32)| {
            let cells = row.trim().split("  ").next().unwrap().split(' ');
            cells
                .zip(0..)
                .map(|(cell, x)| (cell.parse().unwrap(), Square::new(x, y)))
                .collect::<Vec<_>>()
        };
        Self(rows.zip(0..).flat_map(marks).collect())
    }

    fn all(&self, mark: char) -> Vec<Square> {
        self.0
            .iter()
            .filter(|cell| cell.0 == mark)
            .map(|cell| cell.1)
            .collect()
    }

    fn at(&self, mark: char) -> [i32; 2] {
        self.all(mark)[0].into()
    }

    /// The grid as a map, with each creature, a name and any keys, at its mark.
    fn scene(&self, creatures: &[(char, &str, &str)]) -> Referee {
        let solid: Vec<[i32; 2]> = self.all('#').into_iter().map(Into::into).collect();
        let last = self.0.last().unwrap().1;
        let head = format!(
            "chart map = {{ size = [{}, {}], solid = {solid:?} }}",
            last.x + 1,
            last.y + 1
        );
        let line = |&(mark, name, keys): &(char, &str, &str)| {
            let size = if self.all(mark).len() == 4 {
                "large"
            } else {
                "medium"
            };
            format!("{name} {size} {} {keys}", self.all(mark)[0])
        };
        let lines: Vec<String> = creatures.iter().map(line).collect();
        scene(&head, &lines.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

#[test]
fn every_rule_has_one_section() {
    let mut headings: Vec<&str> = MANUAL
        .lines()
        .filter(|line| line.starts_with("### "))
        .collect();
    let mut expected: Vec<String> = Rule::ALL
        .iter()
        .map(|rule| format!("### `{rule}`"))
        .collect();
    headings.sort_unstable();
    expected.sort_unstable();
    assert_eq!(headings, expected);
}

/// The page shows these too, and has no command line.
#[test]
fn no_rule_names_a_flag_or_a_command() {
    for rule in Rule::ALL {
        let text = rule.explanation();
        let is_typed = |code: &&str| {
            code.starts_with("armspan") || code.split(' ').any(|word| word.starts_with("--"))
        };
        assert_eq!(
            text.split('`').skip(1).step_by(2).find(is_typed),
            None,
            "{rule}"
        );
    }
}

#[test]
fn every_grid_is_checked_here() {
    let drawn: Vec<Rule> = Rule::ALL
        .iter()
        .copied()
        .filter(|rule| rule.explanation().contains("```text"))
        .collect();
    assert_eq!(
        (&drawn[..], MANUAL.matches("```text").count()),
        (&DRAWN[..], DRAWN.len())
    );
}

#[test]
fn the_threat_grids_are_what_the_referee_gives() {
    for (rule, keys) in [
        (Rule::SecondDiagonal, "reach = 10"),
        (Rule::ReachWeapon, SPEAR),
    ] {
        let grid = Grid::of(rule);
        let zone = grid.scene(&[('@', "A", keys)]).zone();
        assert_eq!(
            (zone.squares, zone.dead_zone),
            (grid.all('*'), grid.all('o'))
        );
    }
}

#[test]
fn the_flanking_grid_has_one_pair() {
    let side = "side = 'x'";
    let referee = Grid::of(Rule::Flanking).scene(&[
        ('A', "A", side),
        ('B', "B", side),
        ('C', "C", side),
        ('O', "O", ""),
    ]);
    assert_eq!(referee.check().flanks, [["A", "O"], ["B", "O"]]);
}

#[test]
fn the_cover_grid_has_cover_and_total_cover() {
    let referee = Grid::of(Rule::Cover).scene(&[('A', "A", SPEAR), ('B', "B", ""), ('C', "C", "")]);
    let cover = |target| {
        referee
            .attack(&AttackQuestion::new("A", target))
            .unwrap()
            .cover
    };
    assert_eq!([cover("B"), cover("C")], [Cover::Cover, Cover::Total]);
}

#[test]
fn the_movement_grid_goes_round_the_corner() {
    let grid = Grid::of(Rule::Movement);
    let route = grid
        .scene(&[('@', "A", "")])
        .movement(&MoveQuestion::to("A", grid.at('2')))
        .unwrap();
    assert_eq!(
        (cost(&route), route.path),
        (
            10,
            ['@', '1', '2'].map(|mark| grid.at(mark).into()).to_vec()
        )
    );
}

#[test]
fn the_squeezing_grid_costs_double_in_the_rock() {
    let grid = Grid::of(Rule::Squeezing);
    let ogre = grid.scene(&[('O', "A", "")]);
    let steps = [[1, 0], [2, 0], [3, 0], [4, 0]];
    assert_eq!(
        [1, 2, 3, 4].map(|count| cost(&ogre.walk(&steps[..count]))),
        [10, 20, 30, 35]
    );
    assert!(ogre.walk(&steps).legal);
    assert_eq!(
        [2, 3].map(|count| ogre.walk(&steps[..count]).squeezed_into.unwrap().y),
        [grid.at('1')[1], grid.at('2')[1]]
    );
}

#[test]
fn the_opportunity_grid_provokes_once() {
    let grid = Grid::of(Rule::Opportunity);
    let answer = grid
        .scene(&[('@', "A", ""), ('O', "O", "")])
        .walk(&['1', '2', '3', '4'].map(|mark| grid.at(mark)));
    assert_eq!(provoked(&answer), [("O", grid.at('1'))]);
}
