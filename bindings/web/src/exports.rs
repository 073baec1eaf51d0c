//! The module's functions. JavaScript reads and writes buffers that Rust owns, so no pointer comes in.

#![allow(unsafe_code, reason = "the lint counts a fixed name for an export")]

use std::cell::RefCell;

use crate::engine::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = {
        std::panic::set_hook(Box::new(|panic| _ = reply(&panic.to_string())));
        RefCell::default()
    };
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    /// A length in four bytes, and then a text.
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write the `length` bytes of the next call, or null if there is no room for them.
#[no_mangle]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.clear();
        if input.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// Runs the call whose first `json_length` bytes are JSON, and gives the address of its reply.
#[no_mangle]
pub extern "C" fn call(json_length: usize) -> *const u8 {
    OUTPUT.with_borrow_mut(Vec::clear);
    let input = INPUT.take();
    let (json, file) = input.split_at(json_length);
    reply(&ENGINE.with_borrow_mut(|engine| engine.call(json, file)).to_string())
}

/// After a trap: the address of the panic's message, or null if there was none.
#[no_mangle]
pub extern "C" fn last_panic() -> *const u8 {
    OUTPUT.with_borrow(|output| if output.is_empty() { std::ptr::null() } else { output.as_ptr() })
}

fn reply(text: &str) -> *const u8 {
    OUTPUT.with_borrow_mut(|output| {
        output.clear();
        output.extend((text.len() as u32).to_le_bytes());
        output.extend(text.as_bytes());
        output.as_ptr()
    })
}
