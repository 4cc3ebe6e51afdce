/**
 * JupyterLite's Stop only drops the cells that wait. A busy worker reads no messages, and shared
 * memory needs HTTPS and special headers. But it can ask whether a blob's address still works.
 * So a kernel makes such an address for each cell, and Stop revokes it.
 */

export interface Running {
  kernel: string;
  address: string;
}

export const channel = new BroadcastChannel("ft_widget stop");
