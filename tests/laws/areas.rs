//! Areas: each shape against its definition, and the best aim against every aim.

use std::collections::{BTreeMap, BTreeSet};

use armspan::{
    AreaAnswer, AreaQuestion, AreaShape, Creature, Floor, Length, LowWall, Map, Referee, Rules,
    Setup, Size, Square,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::geometry::{Wall, corners, is_clear, sweep_touches, wall};
use crate::oracle::{squares, width_of};
use crate::runner::for_all;

const SIDE: i32 = 9;

type Cube = [i32; 3];

fn crossing() -> impl Strategy<Value = [i32; 2]> {
    [0..=SIDE, 0..=SIDE]
}

/// Walls on grid lines. With `relief` there are floors and low walls too.
fn board(relief: bool) -> impl Strategy<Value = Setup> {
    let line = || {
        (crossing(), 1..5_i32, any::<bool>())
            .prop_map(|([x, y], far, down)| {
                [
                    [x, y],
                    if down {
                        [x, (y + far).min(SIDE)]
                    } else {
                        [(x + far).min(SIDE), y]
                    },
                ]
            })
            .prop_filter("a wall has a length", |[from, to]| from != to)
    };
    let creature = (
        select(&[Size::Medium, Size::Medium, Size::Large][..]),
        [0..SIDE - 1, 0..SIDE - 1],
        select(&[0, 0, 0, 5, 15][..]),
        0..3,
    );
    let most = if relief { 4 } else { 1 };
    let floors = vec(
        ([0..SIDE - 1, 0..SIDE - 1], select(&[-10, 3, 5, 12][..])),
        0..most,
    );
    (
        vec(line(), 0..7),
        vec(creature, 2..7),
        floors,
        vec((line(), 2..9), 0..most),
    )
        .prop_map(move |(walls, creatures, floors, low)| {
            let mut setup = Setup::new(Rules::Pf1).game(armspan::Game::Pathfinder);
            setup.map = Map::new(SIDE, SIDE);
            setup.map.walls = walls
                .into_iter()
                .map(|line| line.map(Into::into).into())
                .collect();
            setup.map.floors = floors
                .into_iter()
                .map(|(at, feet)| Floor::new(at, [2, 2], Length::feet(feet)))
                .collect();
            setup.map.low_walls = low
                .into_iter()
                .map(|(line, feet)| LowWall::new(line, Length::feet(feet)))
                .collect();
            for (number, (size, at, feet, side)) in creatures.into_iter().enumerate() {
                let size = if relief || number == 0 {
                    Size::Medium
                } else {
                    size
                };
                let mut creature = Creature::new(format!("c{number}"), size, at).side(
                    if side == 0 || number == 0 {
                        "us"
                    } else {
                        "them"
                    },
                );
                creature.elevation = Length::feet(feet);
                setup.creatures.push(creature);
            }
            setup
        })
}

fn question() -> impl Strategy<Value = AreaQuestion> {
    (select(AreaShape::ALL), 1..7, crossing(), crossing()).prop_filter_map(
        "it has a direction",
        |(shape, size, at, toward)| {
            let mut question = AreaQuestion::new(shape, Length::feet(5 * size));
            question.at = Some(at.into());
            question.toward =
                matches!(shape, AreaShape::Cone | AreaShape::Line).then_some(toward.into());
            (at != toward).then_some(question)
        },
    )
}

fn ask(setup: &Setup, question: &AreaQuestion) -> AreaAnswer {
    Referee::new(setup.clone().validate().unwrap())
        .area(question)
        .unwrap()
}

fn caught(answer: &AreaAnswer) -> BTreeSet<(String, bool)> {
    answer
        .creatures
        .iter()
        .map(|it| (it.name.clone(), it.cover))
        .collect()
}

/// An area on level ground, worked out one cube at a time.
struct Definition<'a> {
    question: &'a AreaQuestion,
    origin: Square,
    size: i32,
    walls: Vec<Wall>,
}

impl Definition<'_> {
    /// The squares on the map that have a corner at the origin, and which corner.
    fn sources(&self) -> Vec<(Square, usize)> {
        let Square { x, y } = self.origin;
        let around = [[x, y], [x, y - 1], [x - 1, y], [x - 1, y - 1]]
            .into_iter()
            .zip(0..);
        around
            .filter(|(at, _)| at.iter().all(|it| (0..SIDE).contains(it)))
            .map(|(at, corner)| (at.into(), corner))
            .collect()
    }

    fn is_near(&self, [x, y, z]: Cube) -> bool {
        let far_side = |line: i32, cell: i32| (cell - line).abs().max((cell + 1 - line).abs());
        let mut sides = [
            far_side(self.origin.x, x),
            far_side(self.origin.y, y),
            far_side(0, z),
        ];
        sides.sort_unstable();
        sides[2] + sides[1] / 2 <= self.size
    }

    /// For each source, whether each of its lines to these corners is clear.
    fn lines(&self, to: [(Square, usize); 4]) -> Vec<[bool; 4]> {
        let corner = |(square, corner): (Square, usize)| corners(square, &self.walls)[corner];
        self.sources()
            .into_iter()
            .map(|from| to.map(|to| is_clear(corner(from), corner(to), &self.walls)))
            .collect()
    }

    fn is_in_burst(&self, cube @ [x, y, _]: Cube) -> bool {
        self.is_near(cube)
            && self
                .lines([0, 1, 2, 3].map(|corner| (Square::new(x, y), corner)))
                .iter()
                .flatten()
                .any(|&clear| clear)
    }

    fn way(&self) -> [f64; 2] {
        let toward = self.question.toward.unwrap();
        [toward.x - self.origin.x, toward.y - self.origin.y].map(f64::from)
    }

    fn is_ahead(&self, [x, y, _]: Cube) -> bool {
        let [dx, dy] = self.way();
        let eighth = std::f64::consts::FRAC_PI_4;
        let facing = (dy.atan2(dx) / eighth).round() * eighth;
        let centre = (f64::from(y - self.origin.y) + 0.5).atan2(f64::from(x - self.origin.x) + 0.5);
        (centre - facing).cos() >= eighth.cos() - 1e-9
    }

    /// Every cube that some walk of so many squares gets to, with every second diagonal double.
    fn spread(&self) -> BTreeSet<Cube> {
        let mut costs: BTreeMap<(Cube, bool), i32> = self
            .sources()
            .into_iter()
            .map(|(at, _)| (([at.x, at.y, 0], true), 1))
            .collect();
        for cost in 1..self.size {
            for (([x, y, z], dear), _) in costs.clone().into_iter().filter(|&(_, it)| it == cost) {
                for to in squares(Square::new(x - 1, y - 1), [3, 3])
                    .filter(|it| [it.x, it.y].iter().all(|it| (0..SIDE).contains(it)))
                {
                    for up in (-1..=1).filter(|up| z + up >= 0) {
                        let diagonal = (to.x - x).abs() + (to.y - y).abs() + i32::abs(up) > 1;
                        if self
                            .walls
                            .iter()
                            .all(|&wall| !sweep_touches(Square::new(x, y), to, 1, wall))
                        {
                            let known = costs
                                .entry(([to.x, to.y, z + up], dear != diagonal))
                                .or_insert(i32::MAX);
                            *known = (*known).min(cost + 1 + i32::from(diagonal && dear));
                        }
                    }
                }
            }
        }
        costs
            .into_iter()
            .filter(|&(_, cost)| cost <= self.size)
            .map(|((cube, _), _)| cube)
            .collect()
    }

    /// By small steps along it, `aside` of any grid line that it follows, until one meets a wall.
    fn line(&self, aside: f64) -> BTreeSet<Cube> {
        let [dx, dy] = self.way();
        let mut cubes = BTreeSet::new();
        let start = [(self.origin.x, dx), (self.origin.y, dy)]
            .map(|(at, way)| f64::from(at) + if way == 0.0 { aside } else { 0.0 });
        let at = |far: f64| [start[0] + dx * far, start[1] + dy * far];
        // Each crossing of a grid line is at a multiple of this.
        let stride = 1.0 / (dx.abs().max(1.0) * dy.abs().max(1.0));
        for step in 0..1_000 {
            let [x, y] = at(stride * (f64::from(step) + 0.5));
            let [far_x, far_y] = at(stride * f64::from(step + 1));
            if [x, y].iter().any(|it| !(0.0..f64::from(SIDE)).contains(it)) {
                break;
            }
            cubes.insert([x as i32, y as i32, 0]);
            let end = wall(
                crate::scenes::point(far_x, far_y),
                crate::scenes::point(far_x, far_y),
            )[0];
            if self
                .walls
                .iter()
                .any(|[a, b]| (0..2).all(|axis| (a[axis]..=b[axis]).contains(&end[axis])))
            {
                break;
            }
        }
        cubes
            .into_iter()
            .filter(|&cube| self.is_near(cube))
            .collect()
    }

    /// One set of cubes, or for a line, one for each side.
    fn choices(&self) -> Vec<BTreeSet<Cube>> {
        let all = || {
            squares(Square::new(0, 0), [SIDE; 2])
                .flat_map(|at| (0..6).map(move |z| [at.x, at.y, z]))
        };
        let burst = || all().filter(|&cube| self.is_in_burst(cube));
        match self.question.shape {
            AreaShape::Burst => vec![burst().collect()],
            AreaShape::Spread => vec![burst().chain(self.spread()).collect()],
            AreaShape::Cylinder => {
                vec![all().filter(|&[x, y, _]| self.is_near([x, y, 0])).collect()]
            }
            AreaShape::Cone => vec![burst().filter(|&cube| self.is_ahead(cube)).collect()],
            _ => vec![self.line(0.5), self.line(-0.5)],
        }
    }

    fn has_cover(&self, creature: &Creature) -> bool {
        let Square { x, y } = creature.at;
        let far = width_of(creature.size) - 1;
        let within = |at: i32, line: i32| at.clamp(line - self.size, line + self.size - 1);
        let outer = [[x, y], [x, y + far], [x + far, y], [x + far, y + far]];
        let outer = [0, 1, 2, 3].map(|it| {
            (
                Square::new(
                    within(outer[it][0], self.origin.x),
                    within(outer[it][1], self.origin.y),
                ),
                it,
            )
        });
        !matches!(self.question.shape, AreaShape::Spread | AreaShape::Cylinder)
            && self.lines(outer).iter().all(|fan| fan.contains(&false))
    }
}

#[test]
fn each_shape_takes_the_cubes_of_its_definition() {
    for_all(
        150,
        (board(false), question()),
        |(setup, question), seen| {
            let walls = setup
                .map
                .walls
                .iter()
                .map(|line| wall(line[0], line[1]))
                .collect();
            let definition = Definition {
                question: &question,
                origin: question.at.unwrap(),
                size: question.feet.as_feet() as i32 / 5,
                walls,
            };
            let tokens = Referee::new(setup.clone().validate().unwrap()).tokens();
            let outcome = |cubes: &BTreeSet<Cube>| {
                let is_caught = |(_, token): &(&Creature, &armspan::Token)| {
                    let layers = (0..token.width).map(|up| token.feet_ft.as_feet() as i32 / 5 + up);
                    layers.into_iter().any(|z| {
                        squares(token.body_at, [token.body_width; 2])
                            .any(|at| cubes.contains(&[at.x, at.y, z]))
                    })
                };
                let cover = |(creature, token): (&Creature, &armspan::Token)| {
                    let mut body = creature.clone();
                    body.at = token.body_at;
                    body.size = if token.body_width == 1 {
                        Size::Medium
                    } else {
                        Size::Large
                    };
                    (creature.name.clone(), definition.has_cover(&body))
                };
                let on_the_ground: BTreeSet<Square> = cubes
                    .iter()
                    .filter(|it| it[2] == 0)
                    .map(|&[x, y, _]| Square::new(x, y))
                    .collect();
                (
                    on_the_ground,
                    setup
                        .creatures
                        .iter()
                        .zip(&tokens)
                        .filter(is_caught)
                        .map(cover)
                        .collect::<BTreeSet<_>>(),
                )
            };
            let answer = ask(&setup, &question);
            let choices = definition.choices().iter().map(outcome).collect::<Vec<_>>();
            let found = (answer.squares.iter().copied().collect(), caught(&answer));
            assert!(
                choices.contains(&found) && choices.iter().all(|it| it.1.len() <= found.1.len()),
                "{found:?} {choices:?}"
            );
            seen.often("someone is caught", 30, !found.1.is_empty());
            seen.sometimes("cover", found.1.iter().any(|it| it.1));
            seen.sometimes(
                "an escape by height",
                answer.escapes.iter().any(|it| it.why.contains("too high")),
            );
            seen.sometimes(
                "an escape behind a wall",
                answer.escapes.iter().any(|it| it.why.contains("wall")),
            );
        },
    );
}

#[test]
fn a_spread_holds_its_burst() {
    for_all(
        200,
        (board(true), question()),
        |(setup, mut question), seen| {
            question.toward = None;
            let [burst, spread] = [AreaShape::Burst, AreaShape::Spread].map(|shape| {
                question.shape = shape;
                ask(&setup, &question)
            });
            assert!(burst.squares.iter().all(|it| spread.squares.contains(it)));
            assert!(
                burst
                    .creatures
                    .iter()
                    .all(|it| spread.creatures.iter().any(|other| other.name == it.name))
            );
            seen.often(
                "it turns a corner",
                10,
                spread.squares.len() > burst.squares.len(),
            );
        },
    );
}

#[test]
fn turning_or_mirroring_the_map_turns_the_area() {
    for_all(
        300,
        (board(true), question(), 1..8_i32, 0..12_i32),
        |(setup, mut question, bits, feet), seen| {
            let point = |[x, y]: [i32; 2]| {
                let [x, y] = [
                    if bits & 1 == 0 { x } else { SIDE - x },
                    if bits & 2 == 0 { y } else { SIDE - y },
                ];
                if bits & 4 == 0 { [x, y] } else { [y, x] }
            };
            let square = |at: Square, width: i32| {
                let [a, b] = [point(at.into()), point([at.x + width, at.y + width])];
                Square::new(a[0].min(b[0]), a[1].min(b[1]))
            };
            question.elevation = Some(Length::feet(feet));
            let mut turned = setup.clone();
            let mut asked = question.clone();
            let lines = turned
                .map
                .walls
                .iter_mut()
                .chain(turned.map.low_walls.iter_mut().map(|it| &mut it.line));
            lines
                .flatten()
                .for_each(|at| *at = point(at.coordinates().map(|it| it as i32)).into());
            turned
                .map
                .floors
                .iter_mut()
                .for_each(|floor| floor.at = square(floor.at, 2));
            turned
                .creatures
                .iter_mut()
                .for_each(|creature| creature.at = square(creature.at, 1));
            [asked.at, asked.toward] =
                [question.at, question.toward].map(|at| at.map(|at| point(at.into()).into()));
            let before = ask(&setup, &question);
            let after = ask(&turned, &asked);
            assert_eq!(before.creatures.len(), after.creatures.len());
            // A line along a grid line may take either of two rows that catch as many.
            let at = question.at.unwrap();
            let toward = question
                .toward
                .filter(|_| question.shape == AreaShape::Line);
            if toward.is_none_or(|toward| toward.x != at.x && toward.y != at.y) {
                assert_eq!(caught(&before), caught(&after));
                let squares: BTreeSet<Square> =
                    before.squares.iter().map(|&at| square(at, 1)).collect();
                assert_eq!(squares, after.squares.iter().copied().collect());
            }
            seen.often("someone is caught", 20, !before.creatures.is_empty());
        },
    );
}

#[test]
fn the_best_aim_is_the_best_of_trying_every_one() {
    for_all(
        60,
        (board(true), select(AreaShape::ALL), 1..5_i32),
        |(setup, shape, size), seen| {
            let referee = Referee::new(setup.clone().validate().unwrap());
            let caster = setup.creatures[0].at;
            let mut question = AreaQuestion::new(shape, Length::feet(5 * size));
            question.from = Some("c0".into());
            let aims: Vec<(Square, Option<Square>)> =
                if matches!(shape, AreaShape::Cone | AreaShape::Line) {
                    let toward = |at: Square| {
                        squares(Square::new(at.x - size, at.y - size), [2 * size + 1; 2])
                            .filter(move |&it| it != at)
                    };
                    squares(caster, [2, 2])
                        .flat_map(|at| toward(at).map(move |it| (at, Some(it))))
                        .collect()
                } else {
                    squares(Square::new(0, 0), [SIDE + 1; 2])
                        .map(|at| (at, None))
                        .collect()
                };
            let foes_alone = |answer: &AreaAnswer| {
                let is_placed = !answer.verdict.contains("no line of effect");
                if is_placed && answer.creatures.iter().all(|it| !it.ally) {
                    answer.creatures.len()
                } else {
                    0
                }
            };
            let tried = |(at, toward)| {
                let mut question = question.clone();
                question.at = Some(at);
                question.toward = toward;
                foes_alone(&referee.area(&question).unwrap())
            };
            let most = aims.into_iter().map(tried).max().unwrap();
            question.best = true;
            let best = referee.area(&question).unwrap();
            // A line that is given its way takes the row with more foes, and the best may take the other, with no ally.
            assert!(
                foes_alone(&best) == most || (shape == AreaShape::Line && foes_alone(&best) > most),
                "{}: {most}",
                best.verdict
            );
            assert_eq!(best.origin.is_some(), foes_alone(&best) > 0);
            seen.sometimes("two foes", most > 1);
            seen.sometimes("no aim", best.origin.is_none());
        },
    );
}
