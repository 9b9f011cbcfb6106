//! The searches of devils-widget, built to one WebAssembly file.
//!
//! The module imports nothing: it has no clock and no source of chance, so it gives the same results
//! wherever it runs. The caller writes a message where `inbox` says, and calls `answer`, which
//! returns the address of the reply. Each begins with the number of words that follow.

pub mod fair;
pub mod game;
mod gym;
pub mod random;
pub mod score;
mod session;
pub mod solve;
pub mod wire;

use std::cell::RefCell;

use session::Session;
use wire::{Reader, Writer};

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static INBOX: RefCell<Vec<i64>> = RefCell::default();
    static REPLY: RefCell<Writer> = RefCell::default();
    static FAULT: RefCell<Vec<i64>> = RefCell::new(vec![0]);
}

/// Makes room for messages of up to so many words.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(words: usize) -> *mut i64 {
    std::panic::set_hook(Box::new(|fault| {
        let mut reply = Writer::default();
        reply.list(fault.to_string().as_bytes());
        FAULT.set(reply.0);
    }));
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(words, 0);
        inbox.as_mut_ptr()
    })
}

/// A message is one or more requests, since crossing over from Python costs more than many do.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const i64 {
    let mut reply = Writer(vec![0]);
    INBOX.with_borrow(|inbox| {
        let mut words = Reader::new(&inbox[1..=inbox[0] as usize]);
        while !words.is_at_end() {
            SESSION.with_borrow_mut(|session| session.obey(&mut words, &mut reply));
        }
    });
    reply.0[0] = reply.0.len() as i64 - 1;
    REPLY.set(reply);
    REPLY.with_borrow(|reply| reply.0.as_ptr())
}

/// After a trap, the bytes of the panic's message. There are none if memory ran out.
#[unsafe(no_mangle)]
pub extern "C" fn fault() -> *const i64 {
    FAULT.with_borrow(|reply| reply.as_ptr())
}
