//! Making one encounter of several files, and finding free squares.

use armspan::{
    Change, Creature, Encounter, ImportOptions, Imported, Map, Referee, Request, Rules, Setup,
    Size, Square, Table,
};

use crate::stat_blocks::WARDEN;
use crate::tables::TABLE;
use crate::uvtt::{line, map};
use crate::{assert_says, merged, read};

fn room() -> Imported {
    read(
        map(&[line(&[
            [6.0, 2.0],
            [11.0, 2.0],
            [11.0, 8.0],
            [6.0, 8.0],
            [6.0, 2.0],
        ])])
        .to_string(),
    )
}

#[test]
fn a_taken_name_gets_a_number_that_no_one_else_has() {
    let table = Setup::new(Rules::Wheel)
        .creature(Creature::new("RAT", Size::Tiny, [0, 0]))
        .validate()
        .unwrap();
    let merged = table
        .merge(
            vec![read("Name,Size\nRat,Tiny\nRat,Tiny\nRat 2,Tiny")],
            "map",
        )
        .unwrap();
    assert_eq!(merged.added, ["Rat 3", "Rat 4", "Rat 2"]);
    assert_eq!(
        (
            merged.encounter.rules(),
            merged.encounter.creatures().next()
        ),
        (Rules::Wheel, table.creatures().next())
    );
}

#[test]
fn an_import_and_an_edit_number_a_copy_alike() {
    let goblin = |name| Creature::new(name, Size::Small, [0, 0]);
    let table = Setup::default()
        .creature(goblin("Goblin"))
        .creature(goblin("Goblin 2"))
        .validate()
        .unwrap();
    assert_eq!(
        table
            .merge(vec![read("Name,Size\nGoblin 2,Small")], "map")
            .unwrap()
            .added,
        ["Goblin 3"]
    );
    let added = table
        .edited(armspan::Edit::Add {
            creature: goblin("Goblin 2").into(),
        })
        .unwrap();
    assert_eq!(added.creatures().last().unwrap().name, "Goblin 3");
}

fn picked(texts: &[&str], names: &[&str]) -> Result<armspan::Merged, armspan::Error> {
    let mut options = ImportOptions::default();
    options.only = names.iter().map(ToString::to_string).collect();
    let files = texts
        .iter()
        .map(|&text| Imported::read(text.into(), &options).unwrap());
    Encounter::default().merge(files.collect(), "map")
}

#[test]
fn a_name_is_picked_as_often_as_it_is_asked_for() {
    let [one, two] = ["Name,Size\nRat,Tiny\nOx,Large", "Name,Size\nRat,Small"];
    let added = |texts: &[&str], names: &[&str]| picked(texts, names).unwrap().added;
    assert_eq!(
        added(&[one], &["Rat", "Ox", "rat", "RAT"]),
        ["Rat", "Rat 2", "Rat 3", "Ox"]
    );
    assert_eq!(added(&[one, two], &["Rat"]), ["Rat", "Rat 2"]);
    assert_eq!(added(&[one, two], &["Rat"; 3]), ["Rat", "Rat 2", "Rat 3"]);
    assert_says(
        &picked(&[one], &vec!["Rat"; 10_001])
            .unwrap_err()
            .to_string(),
        "past the limit of 10000",
    );
}

#[test]
fn a_name_is_picked_as_it_is_spoken() {
    let table = "Name;Size\nGiant, Hill;Large\nFrog, Giant;Medium\nGiant, Frog;Huge\nDragon, Red, Adult;Huge\n\
                 Dire Bear;Large\nDevil, Bearded (Barbazu);Medium";
    let added = picked(
        &[table],
        &["hill giant", "Giant Frog", "Adult Red Dragon", "Bear, Dire"],
    )
    .unwrap()
    .added;
    assert_eq!(
        added,
        [
            "Giant, Hill",
            "Frog, Giant",
            "Dragon, Red, Adult",
            "Dire Bear"
        ]
    );
    let refusal = picked(&[table], &["Bearded Devil"])
        .unwrap_err()
        .to_string();
    assert_says(&refusal, "did you mean `Devil, Bearded (Barbazu)`?");
}

#[test]
fn newcomers_land_in_view_and_inside_the_walls() {
    let landing = |table: &Encounter, view: [[i32; 2]; 2]| {
        let mut options = ImportOptions::default();
        options.view = Some(view.map(Square::from));
        let file = Imported::read("Name,Size\nRat,Small".into(), &options).unwrap();
        table
            .merge(vec![file], "map")
            .unwrap()
            .encounter
            .creatures()
            .last()
            .unwrap()
            .at
    };
    assert_eq!(
        landing(&Encounter::default(), [[10, 10], [14, 16]]),
        Square::new(12, 13)
    );
    let dungeon = merged(vec![room()]).encounter;
    assert_eq!(landing(&dungeon, [[7, 7], [-3, 0]]).x, 6);
    let mut camped = dungeon.to_setup();
    camped
        .creatures
        .push(Creature::new("Scout", Size::Medium, [0, 0]));
    assert_eq!(
        landing(&camped.validate().unwrap(), [[7, 7], [-3, 0]]),
        Square::new(4, 4)
    );
    assert_eq!(
        landing(&dungeon, [[i32::MAX; 2], [i32::MAX - 1; 2]]),
        Square::new(8, 5)
    );
}

#[test]
fn a_name_to_pick_may_be_in_any_of_the_files() {
    let pick = |names: &[&str]| picked(&[TABLE, WARDEN], names);
    assert_eq!(
        pick(&["toll warden", "ASH IMP", "Mill Rat"]).unwrap().added,
        ["Mill Rat", "Ash Imp", "Toll Warden"]
    );
    assert_says(
        &pick(&["Ash Imp", "Mil Rat"]).unwrap_err().to_string(),
        "did you mean `Mill Rat`?",
    );
}

#[test]
fn creatures_are_placed_inside_a_dungeons_walls() {
    let encounter = merged(vec![read(TABLE), room()]).encounter;
    assert_eq!(
        (encounter.map().size, encounter.map().image.as_deref()),
        ([12, 10], Some("map.png"))
    );
    assert!(
        encounter
            .creatures()
            .all(|it| (6..11).contains(&it.at.x) && (2..8).contains(&it.at.y)),
        "{encounter:?}"
    );
}

#[test]
fn a_map_with_no_room_grows_and_its_picture_does_not() {
    let merged = merged(vec![
        room(),
        read("Name,Size,Space\nWorld Eater,Colossal,150"),
    ]);
    assert!(
        merged
            .warnings
            .iter()
            .any(|warning| warning.text.contains("has grown"))
    );
    assert_eq!(merged.encounter.map().image_size, Some([12, 10].into()));
    assert!(Referee::new(merged.encounter).check().problems.is_empty());
}

#[test]
fn a_new_map_moves_only_those_who_no_longer_fit() {
    let creatures = [("Stays", [1, 1]), ("Walled", [5, 4]), ("Far", [30, 30])];
    let setup = creatures
        .into_iter()
        .fold(Setup::default(), |it, (name, at)| {
            it.creature(Creature::new(name, Size::Large, at))
        });
    let merged = setup
        .validate()
        .unwrap()
        .merge(vec![room()], "map")
        .unwrap();
    assert_eq!(
        merged.encounter.creature("Stays").unwrap().at,
        Square::new(1, 1)
    );
    assert!(
        merged
            .warnings
            .iter()
            .any(|warning| warning.text.ends_with("new map: Walled, Far"))
    );
    assert!(Referee::new(merged.encounter).check().problems.is_empty());
}

#[test]
fn two_maps_or_too_many_giants_are_refused() {
    let refusal = |files| {
        Encounter::default()
            .merge(files, "map")
            .unwrap_err()
            .to_string()
    };
    assert_says(&refusal(vec![room(), room()]), "2 of the files are maps");
    let giants = read("Name,Size,Space\n".to_owned() + &"Isle,Colossal,300\n".repeat(300));
    assert_says(&refusal(vec![giants]), "limit of a 1000 x 1000 map");
}

#[test]
fn a_free_spot_is_near_and_on_the_same_side_of_the_wall() {
    let mut setup = Setup::default().creature(Creature::new("Post", Size::Medium, [1, 0]));
    setup.map = Map::new(4, 1);
    setup.map.walls.push(vec![[1, 0].into(), [1, 1].into()]);
    let encounter = setup.validate().unwrap();
    let spot = |size| {
        let mut table = Table::new(encounter.clone());
        let creature = Box::new(Creature::new("New", size, [1, 0]));
        table
            .ask(Request::Place {
                creature,
                change: Change::default(),
            })
            .unwrap();
        table.referee().encounter().creature("New").unwrap().at
    };
    assert_eq!(spot(Size::Medium), Square::new(2, 0));
    assert_eq!(
        spot(Size::Large),
        Square::new(1, 0),
        "with no room, it goes where it was asked to"
    );
}

#[test]
fn a_free_spot_is_never_nearer_by_way_of_rock() {
    let straight: &[[i32; 2]] = &[[1, 0], [1, 1]];
    let corner_to_corner: &[[i32; 2]] = &[[1, 1], [2, 0]];
    for rock in [straight, corner_to_corner] {
        let posts = [[2, 1], [2, 0], [3, 0], [3, 1], [4, 0], [4, 1]]
            .into_iter()
            .filter(|at| !rock.contains(at));
        let mut setup = posts.fold(Setup::default(), |it, at| {
            it.creature(Creature::new(format!("Post {at:?}"), Size::Medium, at))
        });
        setup.map = Map::new(6, 2);
        setup.map.solid = rock.iter().map(|&at| at.into()).collect();
        let mut table = Table::new(setup.validate().unwrap());
        let creature = Box::new(Creature::new("New", Size::Medium, [2, 1]));
        table
            .ask(Request::Place {
                creature,
                change: Change::default(),
            })
            .unwrap();
        assert_eq!(
            table.referee().encounter().creature("New").unwrap().at,
            Square::new(5, 1),
            "{rock:?}"
        );
    }
}

#[test]
fn imported_creatures_stay_on_one_side_of_rock() {
    let mut setup = Setup::default();
    setup.map = Map::new(8, 7);
    setup.map.solid = (0..7).map(|y| [2, y].into()).collect();
    let rats = read("Name,Size\n".to_owned() + &"Rat,Medium\n".repeat(35));
    let merged = setup.validate().unwrap().merge(vec![rats], "map").unwrap();
    assert!(
        merged.encounter.creatures().all(|rat| rat.at.x > 2),
        "{:?}",
        merged.encounter
    );
}
