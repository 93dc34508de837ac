//! Gives several threads exclusive access to one value, in a fixed order.

use std::mem;
use std::sync::mpsc::{self, Receiver, Sender};

/// Issues turns. The value moves along a chain of channels, from each turn to the next.
pub struct TurnSequence<T> {
    /// Receives the value when the most recently issued turn has ended.
    tail: Receiver<T>,
}

/// The right to access the value once, after all turns that were issued earlier.
pub struct Turn<T> {
    from_previous: Receiver<T>,
    to_next: Sender<T>,
}

impl<T> TurnSequence<T> {
    pub fn new(value: T) -> Self {
        let (sender, tail) = mpsc::channel();
        sender.send(value).expect("the receiver is in scope");
        Self { tail }
    }

    pub fn issue_turn(&mut self) -> Turn<T> {
        let (to_next, new_tail) = mpsc::channel();
        Turn { from_previous: mem::replace(&mut self.tail, new_tail), to_next }
    }

    /// Waits for all issued turns to end, and returns the value.
    ///
    /// # Panics
    ///
    /// Panics if a turn was dropped without running.
    pub fn into_value(self) -> T {
        self.tail.recv().expect("every issued turn has run")
    }
}

impl<T> Turn<T> {
    /// Waits for all earlier turns to end, and calls `action` with the value. Returns `false`, without
    /// calling `action`, if an earlier turn was dropped without running.
    pub fn wait_and_run(self, action: impl FnOnce(&mut T)) -> bool {
        let Ok(mut value) = self.from_previous.recv() else { return false };
        action(&mut value);
        // This fails only if the next turn was dropped, which the turn after that one detects.
        self.to_next.send(value).ok();
        true
    }
}
