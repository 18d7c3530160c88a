//! Random edits to files in several layouts.
//!
//! In these files a comment that ends in `@Name` may go when that creature or part is edited. Any other must stay.

use armspan::{Change, Edit, Request, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{arbitrary, edit, saved, seeded};

const HEADINGS: &str = r#"# The crypt.

rules = 'pf1'  # for now @rules

[house] # our table's rules
# Agreed in March.
flanking = false # too fiddly @house
sizes.huge.attack = -3
# Quoted, with its dots.
"sizes.tiny.fly" = 9

[map]
size  = [ 20,20 ] # the whole room
walls = [
  [[0, 3], [5, 3]],   # north @map
  [[2, 0], [2, 5]],
]
# Rubble.
difficult = [[1, 1], [2, 2]]

# ---- monsters ----

# The big one. @Ogre
[[creature]]
name = 'Ogre'
size = "Large" # not a typo @Ogre
at = [1,1]
height = "10'6\""
attacks = [
  { name = 'club', length = "6 ft" }, # oak @Ogre
  { name = "Imp" },
]

# ---- party ----

[[creature]] # our hero @Pip
  name = "Pip"
  size = "small"
  at = [3, 3]

[[creature]]
name = "Wolf"
size = "medium"
at = [4, 4]
# speed = 50
"#;

const INLINE: &str = r#"# Everything inline.
house = { flanking = false, sizes = { huge = { attack = -3 }, tiny.fly = 9 } } # one line @house
map = {size=[20,20],solid=[[1,1],[2,2]],doors=[{from=[0,3],to=[5,3]}]} # tight @map
creature = [
  # The big one. @Ogre
  { name = "Ogre", size = "large", at = [1, 1], height = "3 m" }, # asleep @Ogre
  {name="Pip",size="small",at=[3,3],attacks=[{name="sling",ranged=true}]},
  {
    name = "Wolf", # grey @Wolf
    size = "medium",
    at = [4, 4],
    speed = 50,
  } # last @Wolf
]
# The end.
"#;

const NESTED: &str = r#"#:schema armspan.json
[[Creature]]
NAME = "Ogre"
Size = "LARGE"
At = [1, 1] # by the door @Ogre

[[Creature.Attacks]] # first @Ogre
Name = "club"
Reach-Weapon = true

[[Creature.Attacks]]
Name = "Imp"

# Between creatures.

[[Map.Doors]]
From = [0, 3] # oak @map
To = [5, 3]

[[Creature]]
Name = "Pip"
Size = "Small"
At = [3, 3]

[House.Sizes.Huge] # giants
Attack = -3

[[Creature]]
Name = "Wolf"
Size = "Medium"
At = [4, 4]
"#;

fn file() -> impl Strategy<Value = String> {
    (
        select(&[HEADINGS, INLINE, NESTED][..]),
        select(&["", "\u{feff}"][..]),
        select(&["\n", "\r\n"][..]),
    )
        .prop_map(|(text, mark, line_end)| format!("{mark}{}", text.replace('\n', line_end)))
}

/// What an edit may take comments away from.
fn subject(edit: &Edit) -> Option<&str> {
    match edit {
        Edit::Update { name, .. } | Edit::Remove { name } => Some(name),
        Edit::House { .. } => Some("house"),
        Edit::Erase { .. }
        | Edit::RubOut { .. }
        | Edit::Door { .. }
        | Edit::Window { .. }
        | Edit::Wall { .. } => Some("map"),
        _ => None,
    }
}

fn comments(text: &str) -> Vec<&str> {
    text.lines()
        .filter_map(|line| Some(&line[line.find('#')?..]))
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn edits_keep_comments_and_layout(text in file(), edits in vec((arbitrary::edit(), any::<bool>()), 1..6)) {
        let mut table = Table::open(&text).unwrap();
let mut edited = Vec::new();
        for (one, save) in &edits {
            edited.extend(table.ask(edit(vec![one.clone()])).ok().and(subject(one)));
            if *save {
                saved(&mut table);
            }
        }
        let after = saved(&mut table);

        let must_stay = |comment: &&str| !edited.iter().any(|subject| comment.ends_with(&format!("@{subject}")));
        let [expected, found] = [&text, &after].map(|text| comments(text).into_iter().filter(must_stay).collect::<Vec<_>>());
        prop_assert_eq!(found, expected, "{}", after);
        prop_assert_eq!(after.lines().next(), text.lines().next(), "{}", after);
        prop_assert!(!after.contains("version = 1"), "the file was written afresh:\n{}", after);
        prop_assert_eq!(after.matches("\r\n").count(), if text.contains('\r') { after.matches('\n').count() } else { 0 });
    }

    #[test]
    fn a_move_changes_one_line(text in file(), name in select(&arbitrary::NAMES[..]), x in 5..9, y in 0..9) {
        let mut table = Table::open(&text).unwrap();
        table.ask(edit(vec![Edit::Move { name: name.into(), to: [x, y].into(), squeezed_into: None }])).unwrap();
        let after = saved(&mut table);
        prop_assert_eq!(after.len(), text.len(), "{}", after);
        prop_assert_eq!(after.split('\n').zip(text.split('\n')).filter(|(a, b)| a != b).count(), 1, "{}", after);
    }

    #[test]
    fn undo_and_redo_restore_the_text(text in file(), edits in vec(arbitrary::edit(), 1..4)) {
        let mut table = Table::open(&text).unwrap();
let mut texts = vec![text];
        for one in edits {
            if table.ask(edit(vec![one])).is_ok() {
                texts.push(table.text().to_owned());
            }
        }
        for earlier in texts.iter().rev().skip(1) {
            table.ask(Request::Undo { change: Change::default() }).unwrap();
            prop_assert_eq!(table.text(), earlier);
        }
        for later in texts.iter().skip(1) {
            table.ask(Request::Redo { change: Change::default() }).unwrap();
            prop_assert_eq!(table.text(), later);
        }
    }
}
