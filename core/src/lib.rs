//! The searches of devils-widget, built to one WebAssembly file.
//!
//! The module imports nothing: it has no clock and no source of chance, so it gives the same results
//! wherever it runs. The caller writes a message where `inbox` says, and calls a function, which
//! returns the address of its reply. A reply's first word is the number of words that follow.

pub mod fair;
pub mod game;
mod gym;
pub mod random;
pub mod score;
mod session;
pub mod solve;
pub mod wire;

use std::cell::RefCell;

use gym::Gym;
use session::Session;
use wire::{Reader, Writer};

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static GYM: RefCell<Option<Gym>> = RefCell::default();
    static INBOX: RefCell<Vec<i64>> = RefCell::default();
    static REPLY: RefCell<Writer> = RefCell::default();
    static FAULT: RefCell<Vec<i64>> = RefCell::new(vec![0]);
}

/// Makes room for a message of so many words.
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

/// After a trap, the bytes of the panic's message. There are none if memory ran out.
#[unsafe(no_mangle)]
pub extern "C" fn fault() -> *const i64 {
    FAULT.with_borrow(|reply| reply.as_ptr())
}

fn answer(call: fn(&mut Session, &mut Reader, &mut Writer)) -> *const i64 {
    let (inbox, mut reply) = (INBOX.take(), Writer(vec![0]));
    let mut words = Reader::new(&inbox);
    SESSION.with_borrow_mut(|session| call(session, &mut words, &mut reply));
    assert!(words.is_at_end(), "the message is too long");
    reply.0[0] = reply.0.len() as i64 - 1;
    REPLY.set(reply);
    REPLY.with_borrow(|reply| reply.0.as_ptr())
}

macro_rules! export {
    ($($name:ident),*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name() -> *const i64 {
            answer(Session::$name)
        }
    )*};
}

export!(set_problem, set_network, list_moves, spell_out, least_piles, hint, estimate);
export!(start_search, start_tidying, start_shortening, start_playout, advance, report);

#[unsafe(no_mangle)]
pub extern "C" fn start_gym() -> *const i64 {
    answer(|_, words, _| GYM.set(Some(Gym::new(words))))
}

macro_rules! export_gym {
    ($($name:ident: $call:ident),*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name() -> *const i64 {
            answer(|_, words, out| {
                GYM.with_borrow_mut(|gym| gym.as_mut().expect("a gym is there").$call(words, out));
            })
        }
    )*};
}

export_gym!(reset_gym: reset, step_gym: step, recall_gym: recall);
