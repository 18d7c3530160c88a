//! Where a request's work is done: in turn on the store, or if it may be slow, beside it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use armspan::{ImportRequest, Request, Stop, Table, Upload};
use axum::http::StatusCode;
use axum::response::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::routes::refusal;
use crate::failure::Outcome;
use crate::store::{Draft, Store};

/// Each may hold some hundreds of megabytes, so any more wait.
const MOST_QUESTIONS: usize = 8;
/// A change that so many others have overtaken is made in turn.
const MOST_DRAFTS: usize = 3;

pub struct Shared {
    store: Mutex<Store>,
    /// Held while the stored encounters are read or moved, and taken before the store.
    folders: Mutex<()>,
    /// Held while a slow change is worked out, so that those do not overtake each other. It is taken before the store.
    drafting: Mutex<()>,
    questions: Arc<Semaphore>,
}

impl Shared {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            store: Mutex::new(store),
            folders: Mutex::new(()),
            drafting: Mutex::new(()),
            questions: Arc::new(Semaphore::new(MOST_QUESTIONS)),
        })
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn folders(&self) -> MutexGuard<'_, ()> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The store, with what an editor has saved, if this encounter is still the open one.
    fn store_of(&self, id: &str) -> Outcome<MutexGuard<'_, Store>> {
        let mut store = self.store();
        store.check_open(id)?;
        store.table.refresh();
        Ok(store)
    }

    /// Works a change out beside the store, and makes it if nothing else has changed meanwhile.
    pub fn change_by_draft(&self, id: &str, change: Request) -> Outcome<armspan::Response> {
        let _drafting = self.drafting.lock().unwrap_or_else(PoisonError::into_inner);
        let mut store = self.store_of(id)?;
        for _ in 0..MOST_DRAFTS {
            let stamp = store.stamp();
            let table = store.table.copy();
            drop(store);
            let draft = Draft::new(table, change.clone());
            store = self.store_of(id)?;
            if store.stamp() == stamp {
                return store.table.adopt(draft, change);
            }
        }
        store.table.ask(change)
    }

    /// Reads a file beside the store, and then adds it.
    pub fn import(
        &self,
        id: &str,
        file: Vec<u8>,
        request: &ImportRequest,
    ) -> Outcome<armspan::Response> {
        match Upload::read(file, &request.options) {
            Ok(upload) => self.store_of(id)?.table.import(upload, request),
            Err(error) => Ok(error.into()),
        }
    }

    /// Waits for one of the places that there are for a question, or for reading a file.
    async fn place(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.questions).acquire_owned().await.ok()
    }

    /// Runs `work` while nothing else has the store. It runs to its end, even if its client leaves.
    pub async fn in_turn(
        self: Arc<Self>,
        work: impl FnOnce(&mut Store) -> Response + Send + 'static,
    ) -> Response {
        blocking(move || work(&mut self.store())).await
    }

    /// Runs `work` in one of the questions' places, without the store. It runs to its end, even if its client leaves.
    pub async fn when_free(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Response + Send + 'static,
    ) -> Response {
        let place = self.place().await;
        blocking(move || {
            let _place = place;
            work(&self)
        })
        .await
    }

    /// Runs `work` on a copy of the table, whose questions stop if the client leaves.
    pub async fn aside(
        self: Arc<Self>,
        work: impl FnOnce(&mut Table) -> Response + Send + 'static,
    ) -> Response {
        let place = self.place().await;
        while_wanted(move |stop| {
            let _place = place;
            let mut table = self.store().table.snapshot(stop);
            work(&mut table)
        })
        .await
    }
}

/// Runs `work` off the thread that serves the page.
pub async fn blocking(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|error| refusal(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()))
}

/// A connection that closes drops this future, which sets the stop.
async fn while_wanted(work: impl FnOnce(Stop) -> Response + Send + 'static) -> Response {
    struct SetOnDrop(Stop);

    impl Drop for SetOnDrop {
        fn drop(&mut self) {
            self.0.set();
        }
    }

    let stop = Stop::default();
    let _waiting = SetOnDrop(stop.clone());
    blocking(move || work(stop)).await
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;
    use std::sync::mpsc;
    use std::time::Duration;

    use axum::Router;
    use axum::routing::get;
    use tokio::net::TcpListener;

    use super::*;

    /// So that the test fails, and does not hang.
    const MOST_LOOKS: usize = 60_000;

    #[tokio::test]
    async fn work_is_stopped_when_its_client_leaves_and_no_sooner() {
        let (tell, told) = mpsc::channel();
        let work = move |stop: Stop| {
            while !stop.is_set() && tell.send(false).is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            let _ = tell.send(stop.is_set());
            Response::default()
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let router = Router::new().route("/", get(|| while_wanted(work)));
        tokio::spawn(axum::serve(listener, router).into_future());
        let client = tokio::task::spawn_blocking(move || {
            let mut socket = TcpStream::connect(address).unwrap();
            socket
                .write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
                .unwrap();
            assert_eq!(told.recv(), Ok(false));
            drop(socket);
            assert!(told.iter().take(MOST_LOOKS).any(|is_stopped| is_stopped));
        });
        client.await.unwrap();
    }
}
