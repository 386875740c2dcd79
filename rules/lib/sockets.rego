# METADATA
# description: Where container runtimes listen on a node.
package daemonlint.lib.sockets

# METADATA
# description: Whether a clean host path is a container runtime's socket.
# scope: document
is_runtime(path) if regex.match(
	`/(docker|dockershim|cri-dockerd|containerd|k3s-containerd|crio|podman)\.sock(\.ttrpc)?$`,
	path,
)

is_runtime(path) if regex.match(`^[\\/]+\.[\\/]pipe[\\/](docker_engine|containerd-containerd)$`, path)

# METADATA
# description: Whether a clean host path is a named pipe of Windows, which is no part of a file system.
is_pipe(path) if regex.match(`^[\\/]+\.[\\/]pipe[\\/]`, path)

# METADATA
# description: Whether a clean host path is a directory, under /run, that holds such a socket.
holds_runtime(path) if regex.match(`^(/var)?/run(/(containerd|crio|podman|k3s|k3s/containerd|k0s))?$`, path)
