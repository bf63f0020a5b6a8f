//! The HTML document around a page, with its status, cookie and link preview.

use super::{install, theme};
use crate::{
    api::forms::Returned,
    game::{Illegal, Phase, RoomView, Seat},
    protocol::{Form, Page, Reach, Refusal, Theme},
    server::{
        Caller, Server, assets,
        calendar::{Day, Zone},
        guard,
        identity::Token,
    },
    ui::{self, problem},
};
use axum::{
    body::Body,
    extract::{FromRequestParts, Request},
    http::{
        StatusCode,
        header::{CONTENT_SECURITY_POLICY, RETRY_AFTER, SET_COOKIE},
        request::Parts,
    },
    response::{AppendHeaders, IntoResponse, Response},
};
use leptos::{config::get_config_from_str, nonce::Nonce, prelude::*};
use std::{
    convert::Infallible,
    sync::{Arc, LazyLock},
};

pub const DESCRIPTION: &str = "Crack the hidden code before anyone else does, in your browser, with no sign-up.";

static LEPTOS: LazyLock<LeptosOptions> = LazyLock::new(|| {
    let mut options = get_config_from_str(include_str!("../../Leptos.toml")).expect("Leptos.toml is valid");
    options.site_pkg_dir = format!("{}/{}", options.site_pkg_dir, assets::build()).into();
    options
});

/// Someone opening a page. A newcomer becomes a player here, though nothing is stored until they act.
pub struct Visit {
    pub server: Arc<Server>,
    pub caller: Caller,
    token: Token,
    request: Parts,
}

#[derive(Clone)]
pub enum Content {
    /// Hydrated in the browser.
    Live(Page),
    /// The same, with words of its own for a link's preview.
    Shared {
        page: Page,
        title: String,
        description: String,
    },
    /// A title, and what draws the page. Like those below, it needs no WASM.
    Plain(&'static str, Arc<dyn Fn() -> AnyView + Send + Sync>),
    /// A 404, with its headline and advice.
    Missing(&'static str, &'static str),
    Refused(Refusal),
}

impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Result<Self, Infallible> {
        let token = match Token::from_headers(&request.headers) {
            Some(token) => server.current_token(token).await,
            None => Token::random(),
        };
        Ok(Self { server: server.clone(), caller: Caller::with(&token, request), token, request: request.clone() })
    }
}

impl Visit {
    /// The whole address of `path` on this server.
    pub fn link(&self, path: &str) -> (String, Reach) {
        let (origin, reach) = self.server.options.origin(&self.request.headers);
        (origin + path, reach)
    }

    pub fn zone(&self) -> Zone {
        Zone::of(&self.request.headers)
    }

    pub fn today(&self) -> Day {
        self.zone().day_at(self.server.clock.now())
    }

    /// A form as it was sent back, or else with the remembered name.
    pub async fn form(&self, returned: Returned) -> Result<Form, Refusal> {
        Ok(returned.into_form(self.server.store.remembered_name(self.caller.player).await?))
    }

    pub async fn render(self, content: Result<Content, Refusal>) -> Response {
        let content = content.unwrap_or_else(Content::Refused);
        let (status, nonce) = (content.status(), Nonce::new());
        let headers = [
            (SET_COOKIE, self.token.set_cookie(self.server.options.is_https())),
            (CONTENT_SECURITY_POLICY, guard::page_policy(&nonce)),
        ];
        let theme = theme::chosen(&self.request.headers);
        let renewal = AppendHeaders(theme::renewal(theme).map(|cookie| (SET_COOKIE, cookie)));
        let retry = matches!(content, Content::Refused(Refusal::ServerFull)).then_some([(RETRY_AFTER, "10")]);
        let (picture, _) = self.link(&assets::path("preview.png"));
        let draw = if let Some(page) = content.page() { Some(ui::load(page.clone()).await) } else { None };
        let render = leptos_axum::render_app_to_stream_in_order_with_context(
            move || provide_context(nonce.clone()),
            move || document(content.clone(), draw.clone().map(|draw| draw()), picture.clone(), theme),
        );
        (status, headers, renewal, retry, render(Request::from_parts(self.request, Body::empty())).await)
            .into_response()
    }
}

impl Content {
    pub const NOT_FOUND: Self = Self::Missing("Page not found", "There is nothing at this address.");

    pub fn plain(title: &'static str, draw: impl Fn() -> AnyView + Send + Sync + 'static) -> Self {
        Self::Plain(title, Arc::new(draw))
    }

    fn page(&self) -> Option<&Page> {
        if let Self::Live(page) | Self::Shared { page, .. } = self { Some(page) } else { None }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::Live(_) | Self::Shared { .. } | Self::Plain(..) => StatusCode::OK,
            Self::Refused(Refusal::Illegal(Illegal::Closed)) => StatusCode::GONE,
            Self::Refused(Refusal::TooManyWrongCodes | Refusal::TooMuchWork) => StatusCode::TOO_MANY_REQUESTS,
            Self::Refused(Refusal::Unavailable | Refusal::ServerFull) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Missing(..) | Self::Refused(_) => StatusCode::NOT_FOUND,
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Live(Page::Menu { .. } | Page::OfflineMenu | Page::Replay(_) | Page::Puzzle(_)) => {
                "Code Clash: crack their code before they crack yours".to_owned()
            }
            Self::Live(Page::Queue { .. }) => ui::tab_title("Quick match"),
            Self::Live(Page::Room(room)) => {
                let name = |seat: Seat| ui::isolate(&room.people.seats[seat.index()].name);
                ui::tab_title(&match &room.view {
                    RoomView::Party(view) => format!("Join {}’s party", name(view.head.master)),
                    RoomView::Matchup(view) if view.phase == Phase::Waiting => {
                        format!("{} challenges you to {}", name(Seat::HOST), view.settings.game.title())
                    }
                    RoomView::Matchup(view) => format!("{} in room {}", view.settings.game.title(), room.invite.code),
                    RoomView::Attempt(_) => "Attempt".to_owned(),
                })
            }
            Self::Live(Page::Local | Page::Solo) => ui::tab_title("Play on this device"),
            Self::Live(Page::Offline) => ui::tab_title("No connection"),
            Self::Live(Page::NewChallenge(_)) => ui::tab_title("Set a challenge"),
            Self::Shared { title, .. } => ui::tab_title(title),
            Self::Plain(title, _) | Self::Missing(title, _) => ui::tab_title(title),
            Self::Refused(refusal) => ui::tab_title(problem::headline(*refusal)),
        }
    }
}

fn document(content: Content, drawn: Option<AnyView>, picture: String, theme: Theme) -> impl IntoView {
    let (title, [by_day, by_night]) = (content.title(), theme::backdrops(theme));
    let scripts = content.page().map(scripts);
    let description =
        if let Content::Shared { description, .. } = &content { description } else { DESCRIPTION }.to_owned();
    let (data, body) = match content {
        Content::Live(page) | Content::Shared { page, .. } => {
            (serde_json::to_string(&page).ok(), drawn.unwrap_or_else(|| ().into_any()))
        }
        Content::Plain(_, draw) => (None, draw()),
        Content::Missing(headline, advice) => (None, ui::plain_page(problem::card(headline, advice.to_owned()))),
        Content::Refused(refusal) => (None, ui::plain_page(problem::refusal_card(refusal))),
    };
    view! {
        <!DOCTYPE html>
        <html lang="en" data-theme=theme.key()>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
                <title>{title.clone()}</title>
                <meta name="description" content=description.clone() />
                {bar_colour("(prefers-color-scheme: light)", by_day)}
                {bar_colour("(prefers-color-scheme: dark)", by_night)}
                <meta name="twitter:card" content="summary_large_image" />
                {preview_tag("og:type", "website".to_owned())}
                {preview_tag("og:site_name", "Code Clash".to_owned())}
                {preview_tag("og:title", title)}
                {preview_tag("og:description", description)}
                {preview_tag("og:image", picture)}
                <link rel="icon" href=assets::path("icon.svg") type="image/svg+xml" />
                <link rel="apple-touch-icon" href=install::picture("apple.png") />
                <link rel="manifest" href=install::MANIFEST />
                <link rel="stylesheet" href=assets::path("codeclash.css") />
                <link rel="preload" href=assets::path("rubik.woff2") r#as="font" type="font/woff2" crossorigin="" />
                {scripts}
            </head>
            <body data-build=assets::build() data-page=data>
                {body}
                <div hidden inner_html=include_str!("icons.svg")></div>
            </body>
        </html>
    }
}

/// The page's own part of the WASM downloads beside the main one, not after it.
fn scripts(page: &Page) -> AnyView {
    let preload = |file: &&str| {
        view! { <link rel="preload" href=assets::path(&format!("{file}.wasm")) r#as="fetch" crossorigin="" /> }
    };
    let files = assets::PARTS.iter().filter(|(part, _)| Some(*part) == ui::part(page)).flat_map(|(_, files)| *files);
    view! {
        <HydrationScripts options=LEPTOS.clone() />
        <link rel="modulepreload" href=assets::path("parts.js") />
        {files.map(preload).collect_view()}
    }
    .into_any()
}

fn preview_tag(property: &'static str, content: String) -> impl IntoView {
    leptos::html::meta().attr("property", property).content(content)
}

fn bar_colour(media: &'static str, colour: &'static str) -> impl IntoView {
    leptos::html::meta().name("theme-color").attr("media", media).content(colour)
}
