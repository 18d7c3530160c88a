//! The `serve` command: the battle map, for this machine's browser only.

mod guard;
mod page;
mod routes;
mod work;

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use tokio::net::TcpListener;

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::store::Store;
use crate::text;

#[derive(clap::Args)]
pub struct Serve {
    /// The encounter, which every change is saved to [default: the one you had last time, or an example]
    file: Option<PathBuf>,
    /// The port to try first
    #[arg(long, value_name = "N", default_value_t = Self::default().port)]
    port: u16,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Default for Serve {
    fn default() -> Self {
        Self {
            file: None,
            port: 2020,
            no_open: false,
        }
    }
}

pub fn run(options: Serve, common: &Common) -> Outcome {
    let store = Store::open(options.file.as_deref(), common.overrides)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(cannot_serve)?;
    runtime.block_on(serve(store, options, common))
}

async fn serve(mut store: Store, options: Serve, common: &Common) -> Outcome {
    let listener = listen(options.port).await.map_err(cannot_serve)?;
    let bound = listener.local_addr().map_err(cannot_serve)?;
    let address = format!("http://{bound}/");
    let file = store.status().file;
    if common.json {
        text::print_json(&serde_json::json!({ "address": address, "file": file, "reasons": [] }))?;
    } else {
        text::print(&[
            &format!("The battle map is at {address}"),
            &format!("Changes are saved to {file}. Ctrl+C stops it."),
        ])?;
    }
    if !options.no_open && open::that_detached(&address).is_err() {
        text::complain(
            "note",
            &"no browser would open, so open that address yourself",
        );
    }
    let router = routes::router(store, bound.port());
    axum::serve(listener, router).await.map_err(cannot_serve)
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn cannot_serve(error: io::Error) -> Failure {
    Failure::new(format!("cannot serve the page: {error}"))
}

/// On the port that was asked for, or on any free one.
async fn listen(port: u16) -> io::Result<TcpListener> {
    let error = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
        Ok(listener) => return Ok(listener),
        Err(error) => error,
    };
    let Some(why) = why_unavailable(&error) else {
        return Err(error);
    };
    text::complain("note", &format!("port {port} is {why}, so another is used"));
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await
}

/// Windows reserves whole ranges of ports, as for Hyper-V, and Unix the lowest.
fn why_unavailable(error: &io::Error) -> Option<&'static str> {
    match error.kind() {
        io::ErrorKind::AddrInUse => Some("busy"),
        io::ErrorKind::PermissionDenied => Some("reserved"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_port_gives_way_like_a_busy_one() {
        let access_denied = if cfg!(windows) { 10_013 } else { 13 };
        let error = io::Error::from_raw_os_error(access_denied);
        assert_eq!(why_unavailable(&error), Some("reserved"));
    }
}
