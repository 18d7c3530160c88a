//! Whatever is saved loads as it was.

use armspan::{Encounter, Setup};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{arbitrary, creature, seeded};

fn encounter() -> impl Strategy<Value = Encounter> {
    vec(arbitrary::edit(), 0..30).prop_map(|edits| {
        edits.into_iter().fold(Encounter::default(), |now, edit| {
            now.edited(edit).unwrap_or(now)
        })
    })
}

#[test]
fn a_new_file_has_lengths_in_plain_feet_and_no_defaults() {
    let encounter = Setup::default()
        .creature(creature("height = \"10'6\\\"\"\nspeed = 30\nflies = false"))
        .validate()
        .unwrap();
    let expected = "version = 1\nrules = \"chart\"\n\n[map]\nsize = [50, 50]\n\n\
                    [[creature]]\nname = \"Ogre\"\nsize = \"large\"\nat = [1, 1]\nheight = 10.5\n";
    assert_eq!(encounter.to_toml(), expected);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn loading_what_was_saved_gives_the_same_encounter(encounter in encounter()) {
        prop_assert_eq!(Encounter::from_toml(&encounter.to_toml()), Ok(encounter));
    }

    #[test]
    fn so_does_a_trip_through_json(encounter in encounter()) {
        let setup: Setup = serde_json::from_str(&serde_json::to_string(&encounter).unwrap()).unwrap();
        prop_assert_eq!(setup.validate(), Ok(encounter));
    }
}
