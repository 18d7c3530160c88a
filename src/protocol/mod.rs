//! Typed requests and responses, and the [`Table`] that turns one into the other.

mod bring;
mod bulk;
mod catalog;
mod history;
mod request;
mod response;
mod table;

pub use bring::{ImportAnswer, ImportRequest};
pub use catalog::{Catalog, Example};
pub use request::{Change, Request};
pub use response::{Board, Response};
pub use table::Table;
