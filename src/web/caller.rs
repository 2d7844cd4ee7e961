//! What a handler takes from a request: who is asking, the table that they name, a query and a JSON body.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{HttpBody, to_bytes},
    extract::{FromRequest, FromRequestParts, Path, Query, Request},
    http::{Method, StatusCode, header::AUTHORIZATION, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{ApiError, Result, Web, init_data::User, limits::Permit};
use crate::{
    service::Person,
    table::{Actor, InviteCode, Language, PersonId, Settings, TableId},
};

const LARGEST_BODY: usize = 4 << 10;
const BODY_WITHIN: Duration = Duration::from_secs(5);

/// Someone whom Telegram has vouched for, and whom the bot serves.
pub struct Caller {
    pub user: User,
    /// `None` if nothing is stored of them. Only [`Caller::store`] changes that.
    pub person: Option<Person>,
    pub language: Language,
    /// The code of the invitation with which the page was opened.
    pub invitation: Option<InviteCode>,
    _permit: Permit,
}

pub fn in_private(person: PersonId) -> Actor {
    Actor { in_app: true, ..Actor::private(person) }
}

impl Caller {
    pub fn id(&self) -> Option<PersonId> {
        self.person.map(|person| person.id)
    }

    pub fn settings(&self) -> Settings {
        self.person.map(|person| person.settings).unwrap_or_default()
    }

    /// Stores them, as a tap in the chat would. It is for what they ask on purpose, such as a seat.
    pub async fn store(&mut self, web: &Web) -> Result<PersonId> {
        let User { id, first_name, language_code } = &self.user;
        let people = &web.service.people;
        let person = people.upsert_person(*id, first_name, language_code.as_deref()).await?;
        Ok(self.person.insert(person).id)
    }

    /// Reads what is stored of them.
    pub async fn load(&mut self, web: &Web) -> Result<()> {
        self.person = web.service.people.find_person(self.user.id).await?;
        let shown = self.user.language_code.as_deref().and_then(Language::for_telegram);
        let known = self.settings().setup.language.or(shown).or(self.person.map(|p| p.language));
        self.language = known.unwrap_or(self.language);
        Ok(())
    }
}

impl FromRequestParts<Arc<Web>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Result<Self> {
        // The try-out's port stays open while the database closes.
        if web.stop.is_cancelled() {
            return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "app-offline"));
        }
        let (service, clock) = (&web.service, web.service.clock());
        let header = parts.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
        let user = header
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("tma"))
            .and_then(|(_, init_data)| web.verifier.verify(init_data.trim(), clock.now()))
            .ok_or(ApiError::new(StatusCode::UNAUTHORIZED, "app-signed-out"))?;
        let _permit = web.limits.admit(user.id, parts.method == Method::GET, clock.uptime())?;
        let invitation = parts.headers.get("x-invitation");
        let invitation = invitation.and_then(|code| code.to_str().ok()?.parse().ok());
        if !service.admits_person(user.id, invitation).await? {
            return Err(ApiError::not_served(user.id));
        }
        let language = service.policy.default_language;
        let mut caller = Self { user, person: None, language, invitation, _permit };
        caller.load(web).await?;
        Ok(caller)
    }
}

impl FromRequestParts<Arc<Web>> for TableId {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Result<Self> {
        let path = Path::from_request_parts(parts, web).await;
        path.map(|Path(id)| Self(id)).map_err(|_| ApiError::not_found())
    }
}

/// The query of a request's address.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Arc<Web>> for Params<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Web>) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|Query(params)| Self(params)).map_err(|_| ApiError::bad_request())
    }
}

/// A small JSON body that arrives quickly.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Web>> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, web: &Arc<Web>) -> Result<Self> {
        let too_large = || ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "app-bad-request");
        if request.body().size_hint().lower() > LARGEST_BODY as u64 {
            return Err(too_large());
        }
        let reading = to_bytes(request.into_body(), LARGEST_BODY);
        let read = web.service.clock().within(BODY_WITHIN, reading).await;
        let bytes = read.ok_or(ApiError::new(StatusCode::REQUEST_TIMEOUT, "app-bad-request"))?;
        let parsed = serde_json::from_slice(&bytes.map_err(|_| too_large())?);
        parsed.map(Self).map_err(|_| ApiError::bad_request())
    }
}
