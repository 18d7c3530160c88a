//! What a store tells the page, and what the page asks of it.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};

use super::Version;
use crate::encounter::Encounter;

/// How many creatures a row names.
const CAST: usize = 6;

/// Where the work is kept, and whether that is going well.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Status {
    /// It differs whenever the board does, across restarts too.
    pub stamp: String,
    /// Which encounter is open.
    pub id: String,
    /// What it is called.
    pub name: String,
    /// Where it is stored.
    pub file: String,
    /// Why what is stored is not what the page shows.
    pub trouble: Option<String>,
    /// Whether a `save` might end the trouble.
    pub can_save: bool,
    /// A risk to work that is saved.
    pub warning: Option<String>,
    /// The newest first.
    pub offers: Vec<Offer>,
}

/// A version with work that its encounter lacks.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Offer {
    /// Which encounter it is a version of.
    pub id: String,
    /// Where that is stored.
    pub file: String,
    /// The version.
    #[serde(flatten)]
    pub version: Version,
}

/// Every encounter in a store.
#[derive(Debug, Serialize, JsonSchema)]
pub struct List {
    /// Those that can be opened.
    pub encounters: Vec<Row>,
    /// Those that can be brought back or erased.
    pub deleted: Vec<Row>,
}

/// One encounter in the list.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Row {
    /// What an action calls it.
    pub id: String,
    /// Its own name, or if it has none, the one that its store gave it.
    pub name: String,
    /// Where it is stored.
    pub file: String,
    /// When it was last saved, in milliseconds since 1970.
    pub time: u64,
    /// The first few creatures.
    #[serde(default)]
    pub cast: Vec<String>,
    /// Whether it belongs to the store, and so may be deleted.
    pub own: bool,
    /// Why it does not load.
    pub trouble: Option<String>,
    /// The newest first.
    pub versions: Vec<Version>,
    /// The text that does not load, if there is no file to mend it in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Whether only this tab has it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsaved: bool,
}

impl Row {
    /// Fills in what the encounter says of itself.
    pub fn describe(&mut self, summary: Summary) {
        if let Some(name) = summary.name {
            self.name = name;
        }
        self.cast = summary.cast;
    }
}

/// What an encounter says of itself in its row.
#[derive(Debug, Serialize, Deserialize)]
pub struct Summary {
    name: Option<String>,
    cast: Vec<String>,
}

impl Summary {
    /// Its name and its first few creatures.
    pub fn of(encounter: &Encounter) -> Self {
        let first_few = encounter.creatures().take(CAST);
        Self {
            name: encounter.name().map(str::to_owned),
            cast: first_few.map(|creature| creature.name.clone()).collect(),
        }
    }
}

/// Something to do with a whole encounter.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "an `id` is a row's, and a `time` a version's")]
pub enum Action {
    /// Keeps and opens a text, or opens the encounter that already has it. `name` is for a text that has none.
    New {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// Opens it.
    Open { id: String },
    /// An edit of its name, which the client `by` can undo.
    Rename {
        id: String,
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// Keeps a copy, with its picture.
    Copy { id: String },
    /// Moves it among the deleted.
    Delete { id: String },
    /// Brings a deleted encounter back.
    Undelete { id: String },
    /// Removes a deleted encounter for good.
    Erase { id: String },
    /// Saves the open encounter now.
    Save,
    /// Opens it as it was in a version, and saves that.
    Restore { id: String, time: u64 },
    /// Withdraws the offer of a version, and of all before it. They are still kept.
    Dismiss { id: String, time: u64 },
}

/// What passes between the page and the store of encounters.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it gathers the types into one schema")]
enum StoreMessage {
    Status(Status),
    List(List),
    Action(Action),
}

/// The JSON Schema of a [`Status`], a [`List`] or an [`Action`].
pub fn schema() -> serde_json::Value {
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    generator.into_root_schema_for::<StoreMessage>().to_value()
}
