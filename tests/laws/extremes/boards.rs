//! Boards at the limits, in any size: the tests use small ones, and the `limits` benchmark the largest allowed.
//! On each, `a` asks the questions and `b` is its foe.

use armspan::{
    ApproachQuestion, Attack, AttackQuestion, ChargeQuestion, Creature, DangerQuestion,
    FitsQuestion, Floor, Gait, Length, LowWall, ManeuverQuestion, Map, MatchupsQuestion,
    MoveQuestion, Point, RangeQuestion, Request, Rules, Setup, Size, Square, ThreatQuestion,
    ThreatenedQuestion,
};

pub struct Board {
    pub setup: Setup,
    /// Where `a` would like to go.
    pub goal: Square,
}

fn point(x: f64, y: f64) -> Point {
    Point::new(x, y).unwrap()
}

fn board(side: i32, creatures: Vec<Creature>, walls: Vec<Vec<Point>>, goal: [i32; 2]) -> Board {
    let mut setup = Setup::new(Rules::Chart).game(armspan::Game::Pathfinder);
    setup.map = Map::new(side, side);
    setup.creatures = creatures;
    setup.map.walls = walls;
    Board {
        setup,
        goal: goal.into(),
    }
}

fn medium(name: &str, at: [i32; 2]) -> Creature {
    Creature::new(name, Size::Medium, at).side(if name == "a" { "red" } else { "blue" })
}

/// Its space and its reach are both `width` squares.
fn giant(name: &str, at: [i32; 2], width: i32) -> Creature {
    let mut giant = medium(name, at);
    giant.size = Size::Colossal;
    giant.space = Some(Length::feet(5 * width));
    giant.reach = Some(Length::feet(5 * width));
    giant
}

/// Two giants in clearings a third of their width apart, with `walls` drawn at every `step`th crossing outside those.
fn giants_among(width: i32, step: usize, walls: impl Fn(f64, f64) -> Vec<Vec<Point>>) -> Board {
    let near = 2 * width;
    let far = 3 * width + width / 3;
    let is_clearing = |x: i32, y: i32| {
        let holds = |start: i32, at: i32| (start - step as i32..=start + width).contains(&at);
        holds(near, y) && (holds(near, x) || holds(far, x))
    };
    let lines = || (0..6 * width).step_by(step);
    let crossings = lines()
        .flat_map(|x| lines().map(move |y| (x, y)))
        .filter(|&(x, y)| !is_clearing(x, y));
    let walls = crossings
        .flat_map(|(x, y)| walls(x.into(), y.into()))
        .collect();
    board(
        6 * width,
        vec![
            giant("a", [near, near], width),
            giant("b", [far, near], width),
        ],
        walls,
        [near + 1, near + 1],
    )
}

pub fn giants_in_a_dungeon(width: i32) -> Board {
    giants_among(width, 5, |x, y| {
        vec![
            vec![point(x + 3.0, y), point(x, y), point(x, y + 2.0)],
            vec![point(x, y + 4.0), point(x, y + 5.0)],
        ]
    })
}

pub fn giants_in_a_forest(width: i32) -> Board {
    giants_among(width, 2, |x, y| {
        let lean = (x * 7.0 + y * 13.0) % 11.0 / 11.0;
        vec![vec![
            point(x + 1.9 * lean, y + 0.1),
            point(x + 1.9 * (1.0 - lean), y + 1.9),
        ]]
    })
}

/// Giants with reach weapons, all in one place beside a wall.
pub fn heap_of_giants(count: i32, width: i32) -> Board {
    let one = |index: i32| {
        let name = ["a", "b"]
            .get(index as usize)
            .map_or(format!("c{index}"), |&name| name.to_owned());
        let giant = giant(&name, [width + index % 3, width + index % 2], width);
        giant
            .side(["red", "blue"][index as usize % 2])
            .attack(Attack::new("pike").reach_weapon())
    };
    let wall = vec![[width, 0].into(), [width, 2 * width].into()];
    board(
        5 * width,
        (0..count).map(one).collect(),
        vec![wall],
        [3 * width, 3 * width],
    )
}

/// Two sides of Fine creatures, spread evenly over a closed room.
pub fn fine_crowd(count: i32, room: i32) -> Board {
    let one = |index: i32| {
        let name = ["a", "b"]
            .get(index as usize)
            .map_or(format!("c{index}"), |&name| name.to_owned());
        Creature::new(
            name,
            Size::Fine,
            [index / 2 % room, index / 2 / room % room],
        )
        .side(["red", "blue"][index as usize % 2])
    };
    let walls = vec![[[room, 0], [room, room], [0, room]].map(Point::from).into()];
    board(
        2 * room,
        (0..count).map(one).collect(),
        walls,
        [room - 1, room - 1],
    )
}

/// Walls from edge to edge that all cross at the middle of the map, with `a` and `b` on opposite sides of it.
pub fn star(walls: i32, side: i32) -> Board {
    let far = f64::from(side);
    let middle = side / 2;
    let wall = |index: i32| {
        let along =
            (f64::from(index / 2) / f64::from(walls / 2) * far * 1e3).round() / 1e3 + 0.000_7;
        match index % 2 {
            0 => vec![point(along, 0.0), point(far - along, far)],
            _ => vec![point(0.0, far - along), point(far, along)],
        }
    };
    let mut a = medium("a", [middle - 3, middle - 1]);
    a.reach = Some(Length::feet(30));
    board(
        side,
        vec![a, medium("b", [middle + 1, middle])],
        (0..walls).map(wall).collect(),
        [0, 1],
    )
}

/// Long slanted walls, close together, on each side of a lane from corner to corner.
pub fn diagonal_lane(walls: i32, side: i32) -> Board {
    let far = f64::from(side);
    let wall = |index: i32| {
        let off = (4.0 + f64::from(index / 2) / f64::from(walls) * far / 4.0)
            * if index % 2 == 0 { 1.0 } else { -1.0 };
        vec![point(off - 0.3, 0.0), point(far + off + 0.3, far)]
    };
    let a = medium("a", [0, 0]).attack(Attack::new("sword")).attack({
        let mut bow = Attack::new("bow");
        bow.ranged = true;
        bow
    });
    board(
        side,
        vec![a, medium("b", [side - 1, side - 1])],
        (0..walls).map(wall).collect(),
        [side - 2, side - 2],
    )
}

/// Ranks of Large foes across the whole map, so that every way through provokes from each rank.
pub fn gauntlet(ranks: i32) -> Board {
    let foe = |index: i32| {
        let rank = index / ranks;
        let file = index % ranks;
        let name = if index == ranks * ranks - 1 {
            "b".to_owned()
        } else {
            format!("c{index}")
        };
        Creature::new(name, Size::Large, [4 + 6 * rank, 5 * file + 1 + rank % 2]).side("blue")
    };
    let creatures = [medium("a", [0, 0])]
        .into_iter()
        .chain((0..ranks * ranks).map(foe))
        .collect();
    let mut board = board(0, creatures, Vec::new(), [6 * ranks + 3, 5 * ranks - 1]);
    board.setup.map.size = [6 * ranks + 4, 5 * ranks];
    board
}

/// One corridor that winds over the whole map.
pub fn labyrinth(side: i32) -> Board {
    let wall = |y: i32| vec![[y % 2, y].into(), [side - 1 + y % 2, y].into()];
    board(
        side,
        vec![medium("a", [0, 0]), medium("b", [side - 1; 2])],
        (1..side).map(wall).collect(),
        [side - 2, side - 1],
    )
}

/// A giant on a stepped pyramid of floors, each as large as it can be.
pub fn pyramid(floors: i32, side: i32, width: i32) -> Board {
    let far = side - width;
    let mut board = board(
        side,
        vec![giant("a", [0, 0], width), giant("b", [far, far], width)],
        Vec::new(),
        [far, 0],
    );
    let floor = |index: i32| {
        let inset = index * side / 4 / floors;
        Floor::new(
            [inset, inset],
            [side - 2 * inset; 2],
            Length::inches(index / 8),
        )
    };
    board.setup.map.floors = (0..floors).map(floor).collect();
    board
}

/// `a` hangs over the map's edge, and `b` is as far off it as a creature can be.
pub fn off_the_edge(side: i32, width: i32) -> Board {
    let creatures = vec![
        giant("a", [side - 1, side - 1], width),
        giant("b", [999, 999], width),
        medium("c", [side - 2; 2]),
    ];
    board(
        side,
        creatures,
        vec![vec![
            point(-100_000.0, -100_000.0),
            point(100_000.0, 99_999.0),
        ]],
        [0, 0],
    )
}

/// `a` flies at this height over one corner of an open field, and `b` stands in the far one.
pub fn high_flier(side: i32, width: i32, feet: i32) -> Board {
    let far = side - width;
    let mut a = giant("a", [0, 0], width);
    a.fly_speed = Some(Length::feet(60));
    a.elevation = Length::feet(feet);
    board(
        side,
        vec![a, giant("b", [far, far], width)],
        Vec::new(),
        [far, 0],
    )
}

/// Low walls from west to east across floors that change at every column, with `a` and `b` at the ends of the first row.
pub fn fences_over_stripes(walls: i32, side: i32) -> Board {
    let mut board = board(
        side,
        vec![medium("a", [0, 0]), medium("b", [side - 1, 0])],
        Vec::new(),
        [0, side - 1],
    );
    let wall = |index: i32| {
        let y = 1.0 + f64::from(index) / f64::from(walls) * f64::from(side - 2);
        LowWall::new(
            [point(0.0, y), point(side.into(), y + 0.25)],
            Length::feet(2),
        )
    };
    board.setup.map.low_walls = (0..walls).map(wall).collect();
    board.setup.map.floors = (1..side)
        .step_by(2)
        .map(|x| Floor::new([x, 0], [1, side], Length::feet(1)))
        .collect();
    board
}

impl Board {
    /// One of each kind of question.
    pub fn questions(&self) -> [(&'static str, Request); 16] {
        let mut safest = MoveQuestion::to("a", self.goal);
        safest.safest = true;
        let mut range = RangeQuestion::new("a");
        range.within = Some(Length::feet(10_000));
        let mut fits = FitsQuestion::new("a");
        fits.size = Some(Size::Gargantuan);
        let mut matchups = MatchupsQuestion::default();
        matchups.only = Some("a".to_owned());
        let going = |gait| {
            let mut question = MoveQuestion::to("a", self.goal);
            question.gait = gait;
            Request::Move(question)
        };
        let maneuver = |name| Request::Maneuver(ManeuverQuestion::new("a", "b", name));
        [
            ("check", Request::Check),
            ("threat", Request::Threat(ThreatQuestion::new("a"))),
            ("attack", Request::Attack(AttackQuestion::new("a", "b"))),
            ("move", Request::Move(MoveQuestion::to("a", self.goal))),
            ("safest", Request::Move(safest)),
            ("range", Request::Range(range)),
            ("fits", Request::Fits(fits)),
            ("danger", Request::Danger(DangerQuestion::new("a"))),
            (
                "approach",
                Request::Approach(ApproachQuestion::new("a", "b")),
            ),
            ("matchups", Request::Matchups(matchups)),
            ("charge", Request::Charge(ChargeQuestion::new("a", "b"))),
            (
                "threatened",
                Request::Threatened(ThreatenedQuestion::new("a")),
            ),
            ("tumble", going(Gait::Tumble)),
            ("forced", going(Gait::Forced)),
            ("bull rush", maneuver("bull rush")),
            ("grapple", maneuver("grapple")),
        ]
    }
}
