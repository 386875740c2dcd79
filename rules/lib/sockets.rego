# METADATA
# description: Where container runtimes listen on a node.
package daemonlint.lib.sockets

# METADATA
# description: Whether a clean host path is a container runtime's socket.
is_runtime(path) if regex.match(
	`/(docker|dockershim|cri-dockerd|containerd|k3s-containerd|crio|podman)\.sock(\.ttrpc)?$`,
	path,
)

# METADATA
# description: Whether a clean host path is a directory, under /run, that holds such a socket.
holds_runtime(path) if regex.match(`^(/var)?/run(/(containerd|crio|podman|k3s|k3s/containerd|k0s))?$`, path)
