//! The one function that the page's worker calls. It gives the service the browser's clock, and one thread.

use mexcert_service::{Clock, Host, Listener};
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const RECEIVER: &str = "
export interface Receiver {
  event(json: string): void;
  file(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  panic(message: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Receiver")]
    pub type Receiver;

    #[wasm_bindgen(method, js_name = event)]
    fn receive_event(this: &Receiver, json: &str);

    #[wasm_bindgen(method, js_name = file)]
    fn receive_file(this: &Receiver, name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_name = panic)]
    fn receive_panic(this: &Receiver, message: &str);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

impl Listener for Receiver {
    fn event(&self, json: &str) {
        self.receive_event(json);
    }

    fn file(&self, name: &str, bytes: &[u8]) {
        self.receive_file(name, bytes.to_vec());
    }
}

struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

#[wasm_bindgen]
pub fn serve(request: &str, input: &[u8], receiver: Receiver) {
    // A panic ends in a trap, which carries no message.
    let told_of_panic = receiver.clone();
    std::panic::set_hook(Box::new(move |panic| {
        told_of_panic.receive_panic(&panic.to_string());
    }));
    let host = Host {
        clock: Arc::new(BrowserClock),
        ..Host::plain()
    };
    mexcert_service::serve(request, input, &host, &receiver);
}
