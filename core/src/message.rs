//! Text put together at compile time, for errors that name the user's types.

/// A message under construction. What doesn't fit is left out.
pub struct Message {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Message {
    const CAPACITY: usize = 1024;

    /// A message of these pieces.
    pub const fn of(mut pieces: &[&str]) -> Self {
        let mut message = Self { bytes: [0; Self::CAPACITY], len: 0 };
        while let [piece, rest @ ..] = pieces {
            message = message.text(piece);
            pieces = rest;
        }
        message
    }

    /// Appends text.
    pub const fn text(mut self, text: &str) -> Self {
        if text.len() <= Self::CAPACITY - self.len {
            let (_, free) = self.bytes.split_at_mut(self.len);
            free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    /// Appends a number.
    pub const fn number(self, number: usize) -> Self {
        const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
        let leading = if number >= 10 { self.number(number / 10) } else { self };
        leading.text(DIGITS[number % 10])
    }

    /// The text so far.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
