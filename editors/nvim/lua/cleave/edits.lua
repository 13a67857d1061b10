-- Makes a checked edit as one undo step, which also takes back the files that it creates.
local api = vim.api
local server = require('cleave.server')

local M = {}

M.CHANGED = 'The buffer changed meanwhile, so nothing was edited.'

local function read(path)
  return vim.uv.fs_stat(path) and vim.fn.readblob(path)
end

local function create(file)
  if not vim.uv.fs_stat(file.path) then
    vim.fn.writefile(vim.split(file.bytes, '\n', { plain = true }), file.path, 'b')
  end
end

--- A file that the user has changed since is theirs, and stays.
local function remove(file)
  local buffer = vim.fn.bufloaded(file.path) == 1 and vim.fn.bufadd(file.path)
  if read(file.path) == file.bytes and not (buffer and vim.bo[buffer].modified) then
    os.remove(file.path)
    if buffer then
      api.nvim_buf_delete(buffer, {})
    end
  elseif read(file.path) then
    server.warn(('%s has changed since Cleave made it, so it stays.'):format(file.path))
  end
end

local function follow_undo(buffer, files)
  local step, is_made = vim.fn.undotree(buffer).seq_cur, true
  local function follow()
    local tree = vim.fn.undotree(buffer)
    local is_forgotten = #tree.entries == 0 or tree.entries[1].seq > step and not tree.entries[1].alt
    local is_on_branch = vim.iter(tree.entries):any(function(entry)
      return entry.seq == step
    end)
    if not is_forgotten and is_made ~= (is_on_branch and step <= tree.seq_cur) then
      is_made = not is_made
      vim.iter(files):each(is_made and create or remove)
    end
    return is_forgotten
  end
  api.nvim_create_autocmd('TextChanged', { buffer = buffer, callback = follow })
end

--- `tick` is the buffer's `changedtick` when the edit was asked for. Tells whether it was made.
function M.apply(buffer, tick, checked, encoding)
  if vim.b[buffer].changedtick ~= tick then
    return server.warn(M.CHANGED)
  end
  local files = vim.tbl_map(function(new)
    local charset = vim.bo[buffer].fileencoding
    return { path = vim.uri_to_fname(new.uri), bytes = vim.fn.iconv(new.text, 'utf-8', charset) }
  end, checked.created)
  for _, file in ipairs(files) do
    if vim.uv.fs_stat(file.path) then
      return server.warn(('%s exists by now, so nothing was edited.'):format(file.path))
    end
  end
  vim.iter(files):each(create)
  api.nvim_buf_call(buffer, function()
    vim.cmd('let &l:undolevels = &l:undolevels') -- Ends the undo step before it.
    vim.lsp.util.apply_text_edits(checked.edits, buffer, encoding)
    vim.cmd('let &l:undolevels = &l:undolevels')
  end)
  if #files > 0 then
    follow_undo(buffer, files)
  end
  return true
end

--- What it would do, as the lines of a unified diff.
function M.diff(buffer, checked, encoding)
  local function text(of)
    return table.concat(api.nvim_buf_get_lines(of, 0, -1, true), '\n') .. '\n'
  end
  local function compared(title, before, after)
    return ('+++ %s\n%s'):format(title, vim.diff(before, after, { ctxlen = 3, algorithm = 'patience' }))
  end
  local parts = vim.tbl_map(function(new)
    return compared(vim.fs.basename(vim.uri_to_fname(new.uri)) .. ' (new)', '', (new.text:gsub('\r\n', '\n')))
  end, checked.created)
  local copy = api.nvim_create_buf(false, true)
  api.nvim_buf_set_lines(copy, 0, -1, true, api.nvim_buf_get_lines(buffer, 0, -1, true))
  vim.lsp.util.apply_text_edits(vim.deepcopy(checked.edits), copy, encoding)
  table.insert(parts, compared(vim.fs.basename(api.nvim_buf_get_name(buffer)), text(buffer), text(copy)))
  api.nvim_buf_delete(copy, { force = true })
  return vim.split(table.concat(parts), '\n', { trimempty = true })
end

return M
