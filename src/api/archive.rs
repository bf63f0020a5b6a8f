//! The server functions behind the forms of challenges, the daily code and `/me`.

use super::{context::to_completion, forms::Returned};
use crate::{
    game::Game,
    protocol::Refusal,
    server::{Server, identity::Token, puzzles},
};
use axum::http::{header::SET_COOKIE, request::Parts};
use leptos::prelude::*;
use leptos_axum::ResponseOptions;
use std::sync::Arc;

fn typed(name: Option<&str>, code: &str) -> Returned {
    name.map_or_else(Returned::default, |name| Returned::typed(name, Game::default(), "")).with_code(code)
}

fn own_token() -> Result<Token, Refusal> {
    Token::from_headers(&expect_context::<Parts>().headers).ok_or(Refusal::NoCookie)
}

fn hand_over(token: &Token) {
    let cookie = token.set_cookie(expect_context::<Arc<Server>>().options.is_https());
    expect_context::<ResponseOptions>()
        .append_header(SET_COOKIE, cookie.try_into().expect("a cookie is a valid header"));
}

/// A refusal goes back with the name, but not with the code, which has no place in an address.
#[server(endpoint = "create_challenge")]
pub async fn create_challenge(name: Option<String>, dare: String) -> Result<(), Refusal> {
    let typed = typed(name.as_deref(), "");
    let created = to_completion(|server, caller| async move { server.create_challenge(caller, name, &dare).await });
    typed.go(created.await.map(|id| puzzles::path(&id)), "/challenge")
}

#[server(endpoint = "begin_attempt")]
pub async fn begin_attempt(name: Option<String>, puzzle: String) -> Result<(), Refusal> {
    if !puzzle.chars().all(|part| part.is_ascii_alphanumeric() || part == '-') {
        return Err(Refusal::Malformed);
    }
    let (typed, path) = (typed(name.as_deref(), ""), puzzles::path(&puzzle));
    let begun = to_completion(|server, caller| async move { server.begin_attempt(caller, &puzzle, name).await });
    typed.go(begun.await.map(|()| path.clone()), &path)
}

#[server(endpoint = "rename")]
pub async fn rename(#[server(default)] name: String) -> Result<(), Refusal> {
    let typed = typed(Some(&name), "");
    let renamed = to_completion(|server, caller| async move { server.rename(caller, &name).await });
    typed.go(renamed.await.map(|()| "/me?done=renamed".to_owned()), "/me")
}

#[server(endpoint = "begin_move")]
pub async fn begin_move() -> Result<(), Refusal> {
    let token = own_token();
    let code = to_completion(|server, caller| async move { server.begin_move(caller, &token?).await });
    Returned::default().go(code.await.map(|code| format!("/me/move/{code}")), "/me/move")
}

#[server(endpoint = "finish_move")]
pub async fn finish_move(#[server(default)] code: String) -> Result<(), Refusal> {
    let (typed, old) = (typed(None, &code), own_token());
    let token = to_completion(|server, caller| async move { server.finish_move(caller, &old?, &code).await }).await;
    typed.go(token.inspect(hand_over).map(|_| "/me?done=moved".to_owned()), "/me/move")
}

#[server(endpoint = "delete_me")]
pub async fn delete_me() -> Result<(), Refusal> {
    let forgotten = to_completion(|server, caller| async move { server.forget(caller).await }).await;
    let onward = forgotten.inspect(|()| hand_over(&Token::random())).map(|()| "/me?done=deleted".to_owned());
    Returned::default().go(onward, "/me/delete")
}
