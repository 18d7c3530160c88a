//! An encounter with its history, behind one door.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::history::{History, State};
use super::{Board, Brief, Change, Changed, Request, Response, id};
use crate::encounter::{Creature, Edit, Encounter, LAYOUT_LOST, limits};
use crate::error::{Error, FaultKind};
use crate::grid::Stop;
use crate::import::{Imported, TypicalWeapon};
use crate::referee::{Findings, Referee, ZoneKind};
use crate::rules::movement::gait;
use crate::rules::threat::{cover, flanking};
use crate::rules::{Cover, Gait};

const MOST_EDITS: usize = 100;

/// An encounter with its undo history and the text of its file. It turns each [`Request`] into a [`Response`].
///
/// ```
/// let mut table = armspan::Table::open("[[creature]]\nname = 'Ogre'\nsize = 'large'\nat = [1, 1] # by the door\n")?;
/// table.ask_json(r#"{"ask": "edit", "edits": [{"do": "move", "name": "ogre", "to": [4, 2]}]}"#);
/// assert!(table.text().ends_with("at = [4, 2] # by the door\n"));
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    history: History,
    referee: Referee,
    revision: u32,
}

impl Table {
    /// The longest request that [`ask_json`](Self::ask_json) reads: room for the largest encounter file as a string.
    pub const REQUEST_BYTES: usize = 40_000_000;

    /// A table with `encounter` on it.
    pub fn new(encounter: Encounter) -> Self {
        Self::with(State::new(encounter))
    }

    /// A table for the text of an encounter file. Edits keep its comments and layout.
    ///
    /// # Errors
    /// Lists every fault of the file, each with its line.
    pub fn open(text: &str) -> Result<Self, Error> {
        State::read(text).map(Self::with)
    }

    fn with(state: State) -> Self {
        Self {
            referee: Referee::new(state.encounter.clone()),
            history: History::new(state),
            revision: 0,
        }
    }

    /// The referee for the encounter as it stands.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// A number that goes up with every change, undo and redo.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Which encounter is on the table: 0 for the first, and a new number for each that is opened or set up in its place.
    /// Edits keep the number, and undo brings an earlier one back. A host can so save each to a file of its own.
    #[doc(hidden)]
    pub fn document(&self) -> u32 {
        self.history.now.document
    }

    /// A cheap copy that answers questions as this table would now, on any thread, until `stop` is set.
    #[doc(hidden)]
    #[must_use]
    pub fn snapshot(&self, stop: Stop) -> Self {
        Self {
            history: self.history.shortened(),
            referee: self.referee.until(stop),
            revision: self.revision,
        }
    }

    /// Takes in a change that was made to the same file elsewhere. No named client can undo it.
    ///
    /// # Errors
    /// Lists every fault of the file. Nothing has then changed.
    #[doc(hidden)]
    pub fn reload(&mut self, text: &str) -> Result<(), Error> {
        self.advance(&Change::default(), |now| {
            Ok(State::read(text)?.of(now.document))
        })
        .map(drop)
    }

    /// The text of the encounter file as it stands.
    pub fn text(&mut self) -> &str {
        self.history.now.text()
    }

    /// Answers a question or makes a change.
    ///
    /// # Errors
    /// If the request is bad. Nothing has then changed.
    pub fn ask(&mut self, request: Request) -> Result<Response, Error> {
        let referee = &self.referee;
        Ok(match request {
            Request::Size(question) => Response::Size(referee.size(&question)),
            Request::Rules(question) => Response::Rules(referee.explain(&question)?),
            Request::Check => Response::Check(referee.check()),
            Request::Threat(question) => Response::Threat(referee.threat(&question)?),
            Request::Attack(question) => Response::Attack(Box::new(referee.attack(&question)?)),
            Request::Maneuver(question) => Response::Maneuver(referee.maneuver(&question)?),
            Request::Charge(question) => Response::Charge(Box::new(referee.charge(&question)?)),
            Request::Threatened(question) => Response::Threatened(referee.threatened(&question)?),
            Request::Area(question) => Response::Area(referee.area(&question)?),
            Request::Move(question) => Response::Move(referee.movement(&question)?),
            Request::Range(question) => Response::Range(referee.range(&question)?),
            Request::Fits(question) => Response::Fits(referee.fits(&question)?),
            Request::Danger(question) => Response::Danger(referee.danger(&question)?),
            Request::Approach(question) => Response::Approach(referee.approach(&question)?),
            Request::Matchups(question) => Response::Matchups(referee.matchups(&question)?),
            Request::Draw(question) => Response::Draw(referee.draw(&question)?),
            Request::Board => Response::Board(self.board()),
            Request::Catalog => Response::Catalog(Box::default()),
            Request::Weapon { name, size } => {
                let name: String = name.chars().take(limits::NAME_CHARACTERS).collect();
                Response::Weapon {
                    attack: TypicalWeapon::attack_named(&name, size).map(Box::new),
                }
            }
            Request::Text => {
                let text = self.text().to_owned();
                Response::Text {
                    text,
                    warning: self.history.now.layout_lost.then(|| LAYOUT_LOST.to_owned()),
                }
            }
            Request::Sight(question) => Response::Sight(referee.sight(&question)?),
            Request::View(question) => Response::View(referee.view(&question)?),
            Request::Scenery => Response::Scenery(referee.scenery()?),
            Request::Distance(question) => Response::Distance(referee.distance(&question)?),
            Request::Go { question, change } => self.go(&question, &change)?,
            Request::GoCharge { question, change } => self.go_charge(&question, &change)?,
            Request::Turn { question, change } => self.turn(&question, &change)?,
            Request::Set { question, change } => self.set(&question, &change)?,
            Request::Open { text, change } => self.replace(&change, || State::read(&text))?,
            Request::Setup { encounter, change } => {
                self.replace(&change, || encounter.validate().map(State::new))?
            }
            Request::Edit { edits, change } => self.make(&change, |now| edited(now, edits))?,
            Request::Place { creature, change } => {
                self.make(&change, |now| placed(now, creature))?
            }
            Request::Import(mut request) => {
                let text = std::mem::take(&mut request.text);
                let file = Imported::read(text.into_bytes(), &request.options)?;
                Response::Import(Box::new(self.import_contents(file, &request, None)?.0))
            }
            Request::Undo { change } => self.travel(&change, History::undo)?,
            Request::Redo { change } => self.travel(&change, History::redo)?,
        })
    }

    /// Takes a request as JSON and gives the response as one line of JSON, with the same `id`. Bad input gets an `error` response.
    pub fn ask_json(&mut self, request: impl AsRef<[u8]>) -> String {
        let response = Request::from_json(&request).and_then(|request| self.ask(request));
        Request::reply_to(request, &response.unwrap_or_else(Response::from))
    }

    /// The JSON Schemas of a request and of a response, under those two keys.
    pub fn schema() -> Value {
        let settings = SchemaSettings::draft07;
        json!({
            "request": id::allowed_in(settings().for_deserialize().into_generator().into_root_schema_for::<Request>()),
            "response": id::allowed_in(settings().for_serialize().into_generator().into_root_schema_for::<Response>()),
        })
    }

    pub(super) fn board(&self) -> Board {
        let Findings { problems, advice } = self.referee.findings();
        let rules = self.referee.rules();
        let mut gaits = Gait::ALL.to_vec();
        gaits.retain(|&it| gait::as_played(rules, it) == it);
        let mut covers = Cover::ALL.to_vec();
        covers.retain(|&it| cover::as_called(rules, it) == it);
        Board {
            revision: self.revision,
            encounter: self.referee.encounter().clone(),
            tokens: self.referee.tokens(),
            problems,
            advice,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            has_wheels: !rules.wheels().is_empty(),
            has_facing: *rules.facing.facing,
            game_name: rules.game_name.to_owned(),
            words: rules.words.clone(),
            has_flanking: flanking::is_in_play(rules),
            gaits,
            covers,
            zone_kinds: ZoneKind::all(rules),
            changes_grip: rules.changes_grip(),
            height_step_ft: rules.height_step(),
        }
    }

    pub(super) fn brief(&self, before: &Encounter) -> Brief {
        Brief {
            revision: self.revision,
            changed: Changed::between(before, self.referee.encounter()),
        }
    }

    fn answer(&self, change: &Change, before: &Encounter) -> Response {
        if change.brief {
            Response::Brief(self.brief(before))
        } else {
            Response::Board(self.board())
        }
    }

    fn replace(
        &mut self,
        change: &Change,
        next: impl FnOnce() -> Result<State, Error>,
    ) -> Result<Response, Error> {
        let document = self.revision.wrapping_add(1);
        self.make(change, |_| Ok(next()?.of(document)))
    }

    fn make(
        &mut self,
        change: &Change,
        next: impl FnOnce(&State) -> Result<State, Error>,
    ) -> Result<Response, Error> {
        self.advance(change, next)
            .map(|before| self.answer(change, &before))
    }

    fn travel(
        &mut self,
        change: &Change,
        way: fn(&mut History, Option<&str>) -> Result<(), Error>,
    ) -> Result<Response, Error> {
        self.change(change, |history| way(history, change.by.as_deref()))
            .map(|before| self.answer(change, &before))
    }

    /// Takes a new step of the history, and gives the encounter as it was before.
    pub(super) fn advance(
        &mut self,
        change: &Change,
        next: impl FnOnce(&State) -> Result<State, Error>,
    ) -> Result<Encounter, Error> {
        self.change(change, |history| {
            next(&history.now).map(|next| history.push(next, change))
        })
    }

    fn change(
        &mut self,
        guard: &Change,
        act: impl FnOnce(&mut History) -> Result<(), Error>,
    ) -> Result<Encounter, Error> {
        self.check_revision(guard)?;
        let before = self.history.now.encounter.clone();
        act(&mut self.history)?;
        self.revision = self.revision.wrapping_add(1);
        self.referee.follow(self.history.now.encounter.clone());
        Ok(before)
    }

    pub(super) fn check_revision(&self, guard: &Change) -> Result<(), Error> {
        if guard.revision.is_some_and(|seen| seen != self.revision) {
            return Err(Error::of_kind(
                FaultKind::Conflict,
                "the encounter was changed elsewhere, so this change was not made; try it again",
            ));
        }
        Ok(())
    }
}

/// An empty open field under `chart`.
impl Default for Table {
    fn default() -> Self {
        Self::new(Encounter::default())
    }
}

pub(super) fn edited(now: &State, edits: Vec<Edit>) -> Result<State, Error> {
    if edits.len() > MOST_EDITS {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!(
                "there are {} edits, past the limit of {MOST_EDITS} in one request",
                edits.len()
            ),
        ));
    }
    let encounter = edits
        .into_iter()
        .try_fold(now.encounter.clone(), |encounter, edit| {
            encounter.edited(edit)
        })?;
    Ok(now.followed_by(encounter))
}

fn placed(now: &State, mut creature: Box<Creature>) -> Result<State, Error> {
    // Only a valid creature has a footprint to find room for.
    now.encounter.edited(Edit::Add {
        creature: creature.clone(),
    })?;
    creature.squeezed_into = None;
    if creature.rides.is_none() {
        creature.at = now
            .encounter
            .free_spot(&creature, creature.at)
            .unwrap_or(creature.at);
    }
    edited(now, vec![Edit::Add { creature }])
}
