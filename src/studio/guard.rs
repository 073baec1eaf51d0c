//! Who may ask. Other users of the machine can reach the port, and so can any page in the user's browser.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::{Error, Result};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The secret with which every path starts. A cookie would also be sent to the machine's other ports.
pub(super) struct Guard {
    token: String,
}

impl Guard {
    pub(super) fn new() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| Error::failure(format!("cannot make a token: {cause}")))?;
        Ok(Self { token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(super) fn token(&self) -> &str {
        &self.token
    }

    fn check(&self, path: &str, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        // Any port will do, since a tunnel may change it. A name of someone else's that resolves to us will not.
        if !matches!(host.rsplit_once(':').map_or(host, |(name, _port)| name), "127.0.0.1" | "localhost") {
            return Err("The studio answers only as 127.0.0.1 or localhost.");
        }
        if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
            return Err("The studio answers only its own page.");
        }
        if !self.is_token(path.split('/').nth(1).unwrap_or_default()) {
            return Err("This address lacks the studio's token. Open the one that `kinetype studio` printed.");
        }
        Ok(())
    }

    /// Takes as long wherever the first difference is.
    fn is_token(&self, given: &str) -> bool {
        let differences =
            given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| std::hint::black_box(all | (a ^ b)));
        given.len() == self.token.len() && differences == 0
    }
}

/// Lets through only the studio's own page, and tells the browser to trust nothing else.
pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(request.uri().path(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(path: &str, host: &'static str, origin: Option<&'static str>) -> bool {
        let given = [(header::HOST, Some(host)), (header::ORIGIN, origin)].into_iter();
        let headers = given.filter_map(|(name, value)| Some((name, HeaderValue::from_static(value?)))).collect();
        Guard { token: "abcd".into() }.check(path, &headers).is_ok()
    }

    #[test]
    fn the_path_must_start_with_the_whole_token() {
        assert!(admits("/abcd/api/file", "127.0.0.1:80", None));
        for path in ["/", "//abcd/", "/abc/", "/abcde/", "/abce/", "/api/abcd/"] {
            assert!(!admits(path, "127.0.0.1:80", None), "{path}");
        }
    }

    #[test]
    fn the_host_must_be_loopback_and_the_origin_the_same() {
        assert!(admits("/abcd/", "localhost:81", Some("http://localhost:81")));
        for host in ["", "example.test:81", "localhost.example.test", "127.0.0.1.example.test:81"] {
            assert!(!admits("/abcd/", host, None), "{host}");
        }
        for origin in ["null", "http://localhost:82", "https://localhost:81", "http://example.test"] {
            assert!(!admits("/abcd/", "localhost:81", Some(origin)), "{origin}");
        }
    }

    #[test]
    fn each_run_has_its_own_token() {
        assert_ne!(Guard::new().unwrap().token(), Guard::new().unwrap().token());
    }
}
