//! The browser's store, which `web/site/store.js` has. Arguments and results pass as JSON.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sprouts_game::host::internal::{Key, Location, Store, StoreError, Stored};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    pub type BrowserStore;

    /// Calls a method, and gives `{"Ok": …}` or `{"Err": …}`.
    #[wasm_bindgen(method)]
    async fn call(this: &BrowserStore, method: &str, arguments: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

impl BrowserStore {
    async fn ask<T: DeserializeOwned>(&self, method: &str, arguments: Value) -> Result<T, StoreError> {
        let answer = self.call(method, &arguments.to_string()).await.as_string().unwrap_or_default();
        serde_json::from_str(&answer)
            .map_err(|error| StoreError::StoreFailed { detail: error.to_string() })?
    }
}

impl Store for BrowserStore {
    async fn get(&self, key: &Key) -> Result<Option<Stored>, StoreError> {
        self.ask("get", json!([key])).await
    }

    async fn list(&self) -> Result<Vec<(String, u64)>, StoreError> {
        self.ask("list", json!([])).await
    }

    async fn put(&self, key: &Key, stored: &Stored, read: Option<&str>) -> Result<bool, StoreError> {
        self.ask("put", json!([key, stored, read])).await
    }

    async fn remove(&self, key: &Key) -> Result<(), StoreError> {
        self.ask("remove", json!([key])).await
    }

    fn now(&self) -> u64 {
        now() as u64
    }

    fn location(&self, _: Option<&Key>) -> Location {
        Location::Browser
    }
}
