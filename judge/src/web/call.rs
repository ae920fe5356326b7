//! The server's shared state, and one call of the page with its arguments.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use serde_json::Value;

use super::scope::{no_action, Scope};
use super::session::{Session, Sessions};
use crate::engine::inspect::{self, Described};
use crate::engine::{Action, Cancel, Request};
use crate::model::{Case, Problem};
use crate::report::relative::Goal;

pub struct Server {
    pub scope: Scope,
    pub sessions: Sessions,
    /// The port on which Competitive Companion is received, once there is one.
    pub companion_port: Mutex<Option<u16>>,
    pub goal: Goal,
    pub cancel: Cancel,
}

impl Server {
    pub fn new(request: Request, goal: Goal, cancel: &Cancel) -> Result<Self> {
        let (sessions, companion_port) = Default::default();
        Ok(Self {
            scope: Scope::new(request, cancel)?,
            sessions,
            companion_port,
            goal,
            cancel: cancel.clone(),
        })
    }
}

pub struct Call<'a> {
    pub server: &'a Arc<Server>,
    pub session: Arc<Session>,
    pub arguments: &'a Value,
}

impl Call<'_> {
    pub fn optional(&self, key: &str) -> Option<&str> {
        self.arguments[key].as_str()
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        self.optional(key).with_context(|| format!("the call needs the text `{key}`"))
    }

    pub fn number(&self, key: &str) -> Result<u64> {
        self.arguments[key].as_u64().with_context(|| format!("the call needs the number `{key}`"))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.arguments[key] == true
    }

    /// A request for the problem and the file that the page has chosen.
    pub fn request(&self, action: Action) -> Result<Request> {
        self.server.scope.request(&self.arguments["choice"], action)
    }

    /// The chosen problem, as it is on disk now.
    pub fn describe(&self) -> Result<Described> {
        inspect::describe(&self.request(no_action())?, &self.server.cancel)
    }

    /// The page names a case, and never a case's file.
    pub fn case<'p>(&self, problem: &'p Problem) -> Result<&'p Case> {
        let name = self.text("name")?;
        let case = problem.cases.list.iter().find(|case| case.name == name);
        let case = case.with_context(|| format!("there is no case {name} any more"))?;
        self.server.scope.ensure_case_visible(case)?;
        Ok(case)
    }
}
