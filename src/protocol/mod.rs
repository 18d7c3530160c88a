//! Typed requests and responses, and the [`Table`] that turns one into the other.

mod brief;
mod catalog;
mod go;
mod history;
mod id;
mod import;
mod json;
mod request;
mod request_limits;
mod response;
pub mod store;
mod table;
mod text_diff;

pub use brief::{Brief, Changed};
pub use catalog::{Catalog, Example};
pub use go::GoAnswer;
pub use import::{ImportAnswer, ImportRequest};
pub use request::{Change, Request};
pub use response::{Board, Response};
pub use table::Table;
