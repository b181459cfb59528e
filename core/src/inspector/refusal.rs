//! Why a request was not carried out.

use std::fmt::Display;
use std::prelude::rust_2024::*;

use hyper::StatusCode;

use crate::data::Fault;
use crate::error::Error;
use crate::kernel::Handle;

/// An HTTP status, and a sentence that the page shows.
pub(super) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) reason: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, reason: reason.to_string() }
    }

    /// The request is well formed, but the game can't do it.
    pub(super) fn impossible(reason: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }

    pub(super) fn gone(handle: Handle) -> Self {
        Self::new(
            StatusCode::GONE,
            format_args!("object {handle} is gone: it was destroyed, or is another manager's"),
        )
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::impossible(error)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::impossible(fault)
    }
}
