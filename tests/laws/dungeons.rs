//! The steered searches against a plain flood, on boards large enough for every short cut to come into play.

use armspan::{
    ApproachQuestion, Creature, Floor, Length, Map, MoveQuestion, RangeQuestion, Referee, Rules,
    Setup, Size, Square,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::runner::for_all;

const ROOMS: i32 = 9;
const SIDE: i32 = 5 * ROOMS;

/// Rooms of 5 x 5, each with a doorway of up to two squares in two of its walls, and at times a foe or a plateau.
fn dungeon() -> impl Strategy<Value = Setup> {
    let sizes = || select(&[Size::Medium, Size::Medium, Size::Large, Size::Huge][..]);
    let doorway = || (0..3, select(&[0, 1, 2, 2, 2][..]));
    let room = (
        [doorway(), doorway()],
        option::weighted(0.3, (sizes(), [0..3, 0..3])),
    );
    let plateau = option::weighted(0.3, 20..40);
    (vec(room, (ROOMS * ROOMS) as usize), sizes(), plateau).prop_map(|(rooms, size, plateau)| {
        let mut setup = Setup::new(Rules::Chart)
            .game(armspan::Game::Pathfinder)
            .creature(Creature::new("walker", size, [1, 1]).side("party"));
        setup.map = Map::new(SIDE, SIDE);
        setup
            .map
            .floors
            .extend(plateau.map(|x| Floor::new([x, 0], [SIDE - x, SIDE], Length::feet(40))));
        for ((doorways, foe), room) in rooms.into_iter().zip(0..) {
            let x = room % ROOMS * 5;
            let y = room / ROOMS * 5;
            for ((start, width), point) in doorways.into_iter().zip([[0, 1], [1, 0]]) {
                let point = |along: i32| [x + point[0] * along, y + point[1] * along].into();
                let walls = [[0, start], [start + width, 5]]
                    .into_iter()
                    .filter(|[from, to]| from < to);
                setup
                    .map
                    .walls
                    .extend(walls.map(|ends| ends.map(point).to_vec()));
            }
            let foe = foe
                .filter(|_| room > 0)
                .map(|(size, [dx, dy])| Creature::new(format!("r{room}"), size, [x + dx, y + dy]));
            setup.creatures.extend(foe.map(|foe| foe.side("monsters")));
        }
        setup
    })
}

#[test]
fn far_routes_and_approaches_cost_what_a_flood_finds() {
    for_all(
        4,
        (dungeon(), vec([0..SIDE - 2, 0..SIDE - 2], 6)),
        |(setup, goals), seen| {
            let target = setup.creatures.last().unwrap().name.clone();
            let referee = Referee::new(setup.validate().unwrap());
            let mut everywhere = RangeQuestion::new("walker");
            everywhere.within = Some(Length::feet(10_000));
            let flood = referee.range(&everywhere).unwrap().places;
            let flooded = |at: Square| {
                flood
                    .iter()
                    .find(|place| place.at == at)
                    .map(|place| place.cost_ft)
            };
            let route = |to: Square, safest, squeezed_into| {
                let mut question = MoveQuestion::to("walker", to);
                question.safest = safest;
                question.squeezed_into = squeezed_into;
                Some(referee.movement(&question).unwrap()).filter(|it| it.legal)
            };
            for goal in goals
                .into_iter()
                .map(Square::from)
                .filter(|&it| it != Square::new(1, 1))
            {
                assert_eq!(
                    route(goal, false, None).and_then(|it| it.cost_ft),
                    flooded(goal),
                    "to {goal}"
                );
                seen.often("a way", 20, flooded(goal).is_some());
                seen.often("no way", 10, flooded(goal).is_none());
            }
            let approach = referee
                .approach(&ApproachQuestion::new("walker", target))
                .unwrap();
            for place in approach
                .places
                .iter()
                .filter(|_| approach.proven)
                .step_by(4)
            {
                let safest = route(place.at, true, place.squeezed_into).unwrap();
                assert_eq!(
                    (safest.provokes.len(), safest.cost_ft),
                    (place.provokes.len(), Some(place.cost_ft)),
                    "{place:?}"
                );
                assert!(
                    place.squeezed_into.is_some() || flooded(place.at) == Some(place.cheapest_ft),
                    "{place:?}"
                );
                seen.sometimes("a dearer way is safer", place.cost_ft > place.cheapest_ft);
                seen.sometimes("every way provokes", !place.provokes.is_empty());
            }
        },
    );
}
