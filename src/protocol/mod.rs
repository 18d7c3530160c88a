//! Typed requests and responses, and the [`Table`] that turns one into the other.

mod catalog;
mod extent;
mod history;
mod import;
mod json;
mod request;
mod response;
mod splice;
mod table;

pub use catalog::{Catalog, Example};
pub use import::{ImportAnswer, ImportRequest};
pub use request::{Change, Request};
pub use response::{Board, Response};
pub use table::Table;
