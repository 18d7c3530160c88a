//! The stores' shared policy, for the one-file page. Lists and rows cross as JSON, and `wasm/page/policy.js` gives them
//! their types. Each function throws the text of what is wrong.
#![expect(clippy::missing_errors_doc, reason = "it is said once, above")]

use armspan::Encounter;
use armspan::store::{self, Row, Summary, Version, VersionKind, versions};
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub fn named_text(text: &str, name: Option<String>) -> Result<String, JsError> {
    Ok(store::named_text(text, name)?)
}

#[wasm_bindgen]
pub fn copy_text(text: &str, name: &str) -> Result<String, JsError> {
    Ok(store::copy_text(text, name)?)
}

#[wasm_bindgen]
pub fn first_text() -> Result<String, JsError> {
    Ok(store::first_text()?)
}

#[wasm_bindgen]
#[must_use]
pub fn rename_request(name: String, by: Option<String>) -> String {
    json!(store::rename_request(name, by)).to_string()
}

/// A text that does not load goes into its row, since there is no file to mend it in.
#[wasm_bindgen]
pub fn described_row(row: &str, text: String) -> Result<String, JsError> {
    let mut row: Row = serde_json::from_str(row)?;
    match Encounter::from_toml(&text) {
        Ok(encounter) => row.describe(Summary::of(&encounter)),
        Err(error) => {
            row.trouble = Some(error.to_string());
            row.text = Some(text);
        }
    }
    Ok(json!(row).to_string())
}

/// Two tabs work unaware of each other, so all that the last one stored counts as its work.
#[wasm_bindgen]
#[must_use]
pub fn drops_work(last: &str, next: &str) -> bool {
    store::drops_work(last, next, None)
}

#[wasm_bindgen]
pub fn next_version(list: &str, now: f64) -> Result<String, JsError> {
    let next = versions::next(&read(list)?, VersionKind::Page, milliseconds(now));
    Ok(json!(next).to_string())
}

#[wasm_bindgen]
pub fn surplus_versions(list: &str) -> Result<String, JsError> {
    Ok(json!(versions::surplus(&read(list)?)).to_string())
}

#[wasm_bindgen]
pub fn dismissed_versions(list: &str, time: f64) -> Result<String, JsError> {
    Ok(json!(versions::dismissed(&read(list)?, milliseconds(time))).to_string())
}

#[wasm_bindgen]
pub fn offered_versions(list: &str, id: &str, file: &str) -> Result<String, JsError> {
    Ok(json!(versions::offers(&read(list)?, id, file)).to_string())
}

fn read(list: &str) -> serde_json::Result<Vec<Version>> {
    serde_json::from_str(list)
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "JavaScript's times are whole and positive"
)]
fn milliseconds(time: f64) -> u64 {
    time as u64
}
