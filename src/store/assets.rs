//! Each build's files, so that during a deployment a page from one instance can load them from any other.

use super::{Store, Unavailable};
use crate::game::Timestamp;
use base64::prelude::{BASE64_STANDARD, Engine};
use sqlx::{query, query_as};

/// Builds whose files are kept, the newest first.
const BUILDS: i64 = 3;

pub struct StoredAsset {
    pub mime: String,
    /// Its content encoding, if it has one.
    pub encoding: Option<String>,
    pub bytes: Vec<u8>,
}

impl Store {
    pub async fn share_assets(
        &self,
        build: &str,
        assets: Vec<(&str, StoredAsset)>,
        now: Timestamp,
    ) -> Result<(), Unavailable> {
        for (name, StoredAsset { mime, encoding, bytes }) in assets {
            let insert = query(
                "INSERT INTO assets (build, name, mime, encoding, base64, started_at) VALUES ($1, $2, $3, $4, $5, $6)
                 ON CONFLICT (build, name) DO UPDATE SET started_at = excluded.started_at",
            );
            insert
                .bind(build)
                .bind(name)
                .bind(mime)
                .bind(encoding)
                .bind(BASE64_STANDARD.encode(bytes))
                .bind(now.0)
                .execute(&self.readers)
                .await?;
        }
        let delete = query(
            "DELETE FROM assets WHERE build NOT IN (SELECT build FROM assets GROUP BY build ORDER BY max(started_at) DESC LIMIT $1)",
        );
        delete.bind(BUILDS).execute(&self.readers).await?;
        Ok(())
    }

    pub async fn shared_asset(&self, build: &str, name: &str) -> Result<Option<StoredAsset>, Unavailable> {
        let row =
            query_as("SELECT mime, encoding, base64 FROM assets WHERE build = $1 AND name = $2").bind(build).bind(name);
        let row: Option<(String, Option<String>, String)> = row.fetch_optional(&self.readers).await?;
        let Some((mime, encoding, text)) = row else { return Ok(None) };
        Ok(Some(StoredAsset { mime, encoding, bytes: BASE64_STANDARD.decode(text).map_err(Unavailable::because)? }))
    }
}
