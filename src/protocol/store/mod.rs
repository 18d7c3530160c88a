//! What the server's store and the one-file page's have in common: all but where the bytes go.
//!
//! Only those two use it, so no promise covers it. The JSON of its types is promised, as the server's routes.

mod edit_log;
mod naming;
pub mod versions;
mod wire;

pub use edit_log::{EditLog, drops_work};
pub use naming::{copy_text, first_text, named_text, rename_request};
pub use versions::{Version, VersionKind};
pub use wire::{Action, List, Offer, Row, Status, Summary, schema};
