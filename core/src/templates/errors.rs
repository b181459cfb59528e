//! Mistakes in data, and how they are worded.

use alloc::string::{String, ToString};
use alloc::vec::{self, Vec};
use alloc::{format, slice};
use core::fmt;

use crate::{Error, Rejected};

/// The most mistakes that one call lists.
pub(super) const MAX_LISTED: usize = 1_000;

/// One mistake in a template file, or in a call that works on data.
///
/// It prints like a compiler's message, which editors can jump to:
///
/// ```text
/// units.yaml:7: template `Farmer`, `Health.mxa`: unknown field `mxa`; did you mean `max`?
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    file: Option<String>,
    line: Option<usize>,
    template: Option<String>,
    field: Option<String>,
    message: String,
    refusal: Option<Error>,
}

impl DataError {
    /// An empty `template` or `field` is none.
    pub(super) fn new(template: &str, field: &str, text: &str) -> Self {
        let message = match (template, field) {
            ("", "") => text.into(),
            ("", _) => format!("`{field}`: {text}"),
            (_, "") => format!("template `{template}`: {text}"),
            _ => format!("template `{template}`, `{field}`: {text}"),
        };
        let given = |text: &str| (!text.is_empty()).then(|| text.into());
        let (template, field) = (given(template), given(field));
        Self { file: None, line: None, template, field, message, refusal: None }
    }

    /// Line 0 is the file as a whole.
    pub(super) fn in_file(self, file: &str, line: u32) -> Self {
        Self { file: Some(file.into()), line: (line > 0).then_some(line as usize), ..self }
    }

    /// The file, as it was named to `load` or `parse`. `None` if the data came from no file.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, from 1. `None` if the mistake has no line, like a file that can't be opened.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The template, or for a child its path, like `Farmer/hat`.
    pub fn template(&self) -> Option<&str> {
        self.template.as_deref()
    }

    /// The component and the way to the field in it, like `Loot.drops[2].chance`.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// What is wrong, with the template and the field but without the file and the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The manager's own error, where it was the manager that refused: a dead handle, a full pool.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: {}", self.message),
            (Some(file), None) => write!(f, "{file}: {}", self.message),
            (None, _) => f.write_str(&self.message),
        }
    }
}

impl core::error::Error for DataError {}

/// Every mistake that one call found: at least one, in order of file and line. Past 1,000, one
/// last entry says that there are more.
///
/// It prints one mistake a line, also through `Debug`, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct DataErrors(Vec<DataError>);

impl DataErrors {
    /// An error if there are any.
    pub(super) fn check(mut errors: Vec<DataError>) -> Result<(), Self> {
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        if errors.len() > MAX_LISTED {
            errors.truncate(MAX_LISTED);
            let text = format!("there are more mistakes than the {MAX_LISTED} that are listed");
            errors.push(DataError::new("", "", &text));
        }
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }

    /// The mistakes.
    pub fn iter(&self) -> slice::Iter<'_, DataError> {
        self.0.iter()
    }

    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl From<DataError> for DataErrors {
    fn from(error: DataError) -> Self {
        Self(alloc::vec![error])
    }
}

impl From<Error> for DataErrors {
    fn from(error: Error) -> Self {
        let plain = DataError::new("", "", &error.to_string());
        DataError { refusal: Some(error), ..plain }.into()
    }
}

impl<V> From<Rejected<V>> for DataErrors {
    fn from(rejected: Rejected<V>) -> Self {
        rejected.error.into()
    }
}

/// The manager's own error if it was the manager that refused, and otherwise [`Error::Data`].
impl From<DataErrors> for Error {
    fn from(errors: DataErrors) -> Self {
        match &errors.0[..] {
            [DataError { refusal: Some(error), .. }] => error.clone(),
            _ => Self::Data { message: errors.to_string().into() },
        }
    }
}

impl IntoIterator for DataErrors {
    type Item = DataError;
    type IntoIter = vec::IntoIter<DataError>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a DataErrors {
    type Item = &'a DataError;
    type IntoIter = slice::Iter<'a, DataError>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for DataErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [error] = &self.0[..] {
            return error.fmt(f);
        }
        write!(f, "{} mistakes:", self.len())?;
        self.iter().try_for_each(|error| write!(f, "\n{error}"))
    }
}

impl fmt::Debug for DataErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for DataErrors {}
