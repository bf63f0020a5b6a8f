//! HTTPS from a certificate and key on disk.

use anyhow::{Result, anyhow};
use std::{path::Path, sync::Arc};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ServerConfig,
        crypto::aws_lc_rs,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

/// Each error is one line that says what to do.
pub fn acceptor(cert: &Path, key: &Path) -> Result<TlsAcceptor> {
    let unreadable = |option: &str, path: &Path, error| {
        anyhow!("cannot read {} ({error}). Pass {option} a PEM file", path.display())
    };
    let chain = CertificateDer::pem_file_iter(cert).and_then(Iterator::collect);
    let chain = chain.map_err(|error| unreadable("--tls-cert", cert, error))?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable("--tls-key", key, error))?;
    let builder = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let config = builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_single_cert(chain, key);
    let config = config.map_err(|error| anyhow!("pass --tls-cert a certificate and --tls-key its key ({error})"))?;
    Ok(Arc::new(config).into())
}
