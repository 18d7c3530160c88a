//! Typed requests and responses, and the [`Table`] that turns one into the other.

mod brief;
mod catalog;
mod history;
mod id;
mod import;
mod json;
mod made;
mod request;
mod request_limits;
mod response;
pub mod store;
mod table;
mod text_diff;

pub use brief::{Brief, Changed};
pub use catalog::{Catalog, Example, GameChoice};
pub use import::{ImportAnswer, ImportRequest, Upload};
pub use made::Made;
pub use request::{Change, Request};
pub use response::{Board, Response};
pub use table::Table;
