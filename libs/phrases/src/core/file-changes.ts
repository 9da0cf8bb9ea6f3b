export const FILE_CHANGES_PHRASES = {
  'file-edit': ['Edits {path}:', '修改 {path}：'],
  'file-create': ['Creates {path}:', '新建 {path}：'],
  'file-same': [
    'Creates {path}, the same as {sameAs} above.',
    '新建 {path}，内容与上面的 {sameAs} 相同。',
  ],
  'file-delete': ['Deletes {path}, which held nothing else:', '删除 {path}（其中别无内容）：'],
  'file-set-aside': ['Sets {path} aside:', '移走 {path}：'],
  'file-bring-back': ['Brings back {path}:', '放回 {path}：'],
} as const;
