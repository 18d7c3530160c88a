//! Pictures of answers. Nothing here rules on anything: it asks the referee and draws what it is told.

mod text;
