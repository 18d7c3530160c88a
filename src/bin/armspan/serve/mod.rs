//! The `serve` command: the battle map, for this machine's browser only.

mod desk;
mod guard;
mod home;
mod keeper;
mod lock;
mod page;
mod routes;
mod saved_table;
mod shelf;
mod versions;
mod watched_file;

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use tokio::net::TcpListener;

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::text;
use desk::Desk;
pub use saved_table::SavedTable;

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

pub fn run(
    Serve {
        file,
        port,
        no_open,
    }: Serve,
    common: &Common,
) -> Outcome {
    let mut desk = Desk::open(file, common.rules)?;
    let failed = |error: io::Error| Failure::new(format!("cannot serve the page: {error}"));
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(failed)?
        .block_on(async {
            let listener = listen(port).await.map_err(failed)?;
            let bound = listener.local_addr().map_err(failed)?;
            let address = format!("http://{bound}/");
            let file = desk.status().file;
            if common.json {
                text::print_json(
                    &serde_json::json!({ "address": address, "file": file, "reasons": [] }),
                )?;
            } else {
                text::print(&[
                    &format!("The battle map is at {address}"),
                    &format!("Changes are saved to {file}. Ctrl+C stops it."),
                ])?;
            }
            if !no_open && open::that_detached(&address).is_err() {
                text::complain(
                    "note",
                    &"no browser would open, so open that address yourself",
                );
            }
            axum::serve(listener, routes::router(desk, bound.port()))
                .await
                .map_err(failed)
        })
}

/// On the port that was asked for, or on any free one.
async fn listen(port: u16) -> io::Result<TcpListener> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
            text::complain("note", &format!("port {port} is busy, so another is used"));
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await
        }
        bound => bound,
    }
}
