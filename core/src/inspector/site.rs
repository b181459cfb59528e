//! Who may ask, and what each address serves.

use std::net::SocketAddr;
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{format, io};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use tokio::time::timeout;

use super::queue::Queue;
use super::refusal::Refusal;
use super::{api, files};

/// How long a client may take over a request's head, and again over its body.
pub(super) const READ_TIME: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: usize = 1 << 20;

const JSON: &str = "application/json";

/// The page runs only its own scripts, talks only to its own server, and can't be framed.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) struct Site {
    host: String,
    origin: String,
    token: String,
    queue: Arc<Queue>,
}

impl Site {
    pub(super) fn new(address: SocketAddr, queue: Arc<Queue>) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(random));
        // Browsers leave out HTTP's own port.
        let host =
            if address.port() == 80 { address.ip().to_string() } else { address.to_string() };
        Ok(Self { origin: format!("http://{host}"), host, token, queue })
    }

    /// The token is a folder, so the page's relative addresses all carry it.
    pub(super) fn url(&self) -> String {
        format!("{}/{}/", self.origin, self.token)
    }

    /// Sets `admitted` if the request may be served.
    pub(super) async fn respond(
        &self,
        request: Request<Incoming>,
        admitted: &AtomicBool,
    ) -> Response<Full<Bytes>> {
        let accepted = request.headers().get(header::ACCEPT).map(HeaderValue::as_bytes);
        let is_for_a_person = accepted.is_some_and(|types| types.starts_with(b"text/html"));
        self.serve(request, admitted).await.unwrap_or_else(|refusal| {
            if is_for_a_person {
                return response(refusal.status, files::HTML, files::refusal(&refusal.reason));
            }
            let body = serde_json::json!({ "error": refusal.reason }).to_string();
            response(refusal.status, JSON, body)
        })
    }

    async fn serve(
        &self,
        request: Request<Incoming>,
        admitted: &AtomicBool,
    ) -> Result<Response<Full<Bytes>>, Refusal> {
        let file = self.admit(&request)?;
        admitted.store(true, Ordering::Relaxed);
        let not_found = || Refusal::new(StatusCode::NOT_FOUND, "the inspector has no such address");
        match (request.method(), file) {
            (&Method::POST, Some("api")) => {
                let body = read(request.into_body()).await?;
                Ok(response(StatusCode::OK, JSON, api::answer(&self.queue, &body).await?))
            }
            (&Method::GET | &Method::HEAD, None) => {
                let mut response = response(StatusCode::TEMPORARY_REDIRECT, JSON, "{}");
                let location = HeaderValue::try_from(self.url()).ok();
                response.headers_mut().extend(location.map(|url| (header::LOCATION, url)));
                Ok(response)
            }
            (&Method::GET | &Method::HEAD, Some(file)) => files::find(file)
                .map(|(kind, text)| response(StatusCode::OK, kind, text))
                .ok_or_else(not_found),
            _ => Err(not_found()),
        }
    }

    /// Gives what follows the token and its slash.
    fn admit<'a>(&self, request: &'a Request<Incoming>) -> Result<Option<&'a str>, Refusal> {
        let forbidden = |reason| Err(Refusal::new(StatusCode::FORBIDDEN, reason));
        let headers = request.headers();
        let only = |name, expected: &str| headers.get_all(name).iter().all(|sent| sent == expected);
        // Another host name means that somebody's DNS points at this machine.
        if !headers.contains_key(header::HOST) || !only(header::HOST, &self.host) {
            return forbidden("wrong `Host`: open the very address that the game printed");
        }
        if !only(header::ORIGIN, &self.origin) {
            return forbidden("wrong `Origin`: only the inspector's own page may ask");
        }
        let path = request.uri().path().trim_start_matches('/');
        let (token, file) = path.split_once('/').map_or((path, None), |(a, b)| (a, Some(b)));
        if !equal_in_constant_time(token, &self.token) {
            return forbidden("wrong token: open the address that the game printed on this run");
        }
        Ok(file)
    }
}

fn equal_in_constant_time(a: &str, b: &str) -> bool {
    let differences = a.bytes().zip(b.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
    a.len() == b.len() && std::hint::black_box(differences) == 0
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let reason = format!("the request is larger than the limit of {MAX_BODY_BYTES} bytes");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(READ_TIME, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal::new(StatusCode::BAD_REQUEST, error)),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request never ended")),
    }
}

fn response(
    status: StatusCode,
    kind: &'static str,
    body: impl Into<Bytes>,
) -> Response<Full<Bytes>> {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
