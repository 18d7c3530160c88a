//! A [`Table`] for JavaScript. Requests and responses cross as JSON, and `npm/table.js` gives them their types.

pub mod store;

use armspan::{Error, Request, Response, Table};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Engine {
    table: Table,
    picture: Option<Vec<u8>>,
}

fn reply(request: &str, response: Result<Response, Error>) -> String {
    Request::reply_to(request, &response.unwrap_or_else(Response::from))
}

#[wasm_bindgen]
impl Engine {
    /// # Errors
    /// Throws the text of an `error` response.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, String> {
        let table = Table::open(text).map_err(|error| reply("", Err(error)))?;
        Ok(Self {
            table,
            picture: None,
        })
    }

    pub fn ask(&mut self, request: &str) -> String {
        self.table.ask_json(request)
    }

    /// Answers an `import` request with `file` in place of its text.
    pub fn import(&mut self, file: Vec<u8>, request: &str, picture_stem: &str) -> String {
        reply(request, self.answer_import(file, request, picture_stem))
    }

    /// The picture of the map that was just imported.
    pub fn take_picture(&mut self) -> Option<Vec<u8>> {
        self.picture.take()
    }
}

impl Engine {
    fn answer_import(&mut self, file: Vec<u8>, json: &str, stem: &str) -> Result<Response, Error> {
        let request = match Request::from_json(json)? {
            Request::Import(request) => request,
            other => return self.table.ask(other),
        };
        let (answer, picture) = self.table.import(file, &request, stem)?;
        self.picture = picture.map(|picture| picture.bytes);
        Ok(Response::Import(Box::new(answer)))
    }
}
