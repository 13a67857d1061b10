-- A change of several parts before it is made: a tab with its diff, and a list in which to untick
-- and rename. It opens at once, and no later answer moves the cursor.
local api = vim.api
local edits = require('cleave.edits')
local naming = require('cleave.naming')
local server = require('cleave.server')

local M = {}

local BOX_WIDTH = #'[x]'
local BUTTONS = '%1@v:lua.require\'cleave.review\'.press@ <CR> apply %X·'
  .. '%2@v:lua.require\'cleave.review\'.press@ q discard %X· <Space> tick · r rename'

local namespace = api.nvim_create_namespace('cleave.review')

local Review = {}
Review.__index = Review

local function fill(buffer, lines)
  vim.bo[buffer].modifiable = true
  api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable = false
end

--- The items come first, so that the cursor's line is the index of one.
function Review:draw(message, highlight)
  local lines = vim.tbl_map(function(item)
    local box = item.required and '   ' or item.ticked and '[x]' or '[ ]'
    return ('%s %s%s'):format(box, item.title, item.note == '' and '' or '  (' .. item.note .. ')')
  end, self.items)
  fill(self.list, vim.list_extend(lines, vim.split(message, '\n')))
  api.nvim_buf_clear_namespace(self.list, namespace, 0, -1)
  api.nvim_buf_set_extmark(self.list, namespace, #self.items, 0, { end_row = #lines, hl_group = highlight })
  local height = api.nvim_win_text_height(self.window, {}).all + 1
  api.nvim_win_set_height(self.window, math.min(height, math.floor(vim.o.lines / 2)))
end

--- Calls `on_done(preview)` too. Only the answer to the last request is shown.
function Review:check(on_done)
  self.turn, self.preview = self.turn + 1, nil
  local turn = self.turn
  local function show(preview, encoding)
    if turn == self.turn and api.nvim_buf_is_valid(self.list) then
      self.preview, self.encoding = preview, encoding
      self.items = #preview.items > 0 and preview.items or self.items
      self:draw(preview.message, preview.edit and 'Comment' or 'WarningMsg')
      fill(self.diff, preview.edit and edits.diff(self.source, preview.edit, encoding) or {})
    end
    return on_done and on_done(preview)
  end
  self:draw('Checking the change with the compiler…', 'Comment')
  server.request(self.source, 'cleave/preview', { offer = self.offer, answers = self.answers }, show, function(message)
    show({ items = {}, message = message })
  end)
end

function Review:answer(index, change, on_done)
  for each = 1, #self.items do
    self.answers[each] = self.answers[each] or { ticked = true }
  end
  self.answers[index] = vim.tbl_extend('force', self.answers[index], change)
  self.items[index].ticked = self.answers[index].ticked
  self:check(on_done)
end

function Review:current()
  local index = api.nvim_win_get_cursor(self.window)[1]
  return index, self.items[index]
end

function Review:toggle()
  local index, item = self:current()
  if item and not item.required then
    self:answer(index, { ticked = not item.ticked })
  end
end

function Review:rename()
  local index, item = self:current()
  if not item or #item.names == 0 then
    return
  end
  local earlier = { name = item.names[1], ticked = item.ticked }
  naming.ask(item.names, function(name, answer)
    self:answer(index, { name = name, ticked = true }, function(preview)
      local is_refused = naming.is_refused(preview) and api.nvim_buf_is_valid(self.list)
      if is_refused then
        self:answer(index, earlier)
      end
      answer(is_refused and preview.message or nil)
    end)
  end)
end

--- Applies only what is shown. After a refusal it checks again, since the cause may be gone.
function Review:apply()
  local preview = self.preview
  if preview and preview.edit then
    self:close()
    edits.apply(self.source, self.tick, preview.edit, self.encoding)
  elseif preview then
    self:check()
  end
end

function Review:close()
  local is_here = vim.tbl_contains({ self.list, self.diff }, api.nvim_get_current_buf())
  for _, buffer in ipairs(vim.tbl_filter(api.nvim_buf_is_valid, { self.list, self.diff })) do
    pcall(api.nvim_buf_delete, buffer, { force = true })
  end
  if is_here and api.nvim_win_is_valid(self.origin) then
    api.nvim_set_current_win(self.origin)
  end
end

function Review:click()
  local at = vim.fn.getmousepos()
  if at.winid == self.window and at.line == self:current() and at.column <= BOX_WIDTH then
    self:toggle()
  end
end

local function scratch(name)
  local buffer = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buffer, 'cleave://' .. name)
  vim.bo[buffer].bufhidden = 'wipe'
  return buffer
end

function Review:lay_out()
  vim.cmd.sbuffer({ self.diff, mods = { tab = vim.fn.tabpagenr() } })
  vim.bo[self.diff].filetype = 'diff'
  vim.bo[self.diff].modifiable = false
  self.window = api.nvim_open_win(self.list, true, { split = 'above', height = 2, style = 'minimal' })
  local options = { cursorline = true, wrap = true, linebreak = true, winbar = BUTTONS }
  options.statusline = ' ' .. self.offer.title:gsub('%%', '%%%%')
  for name, value in pairs(options) do
    vim.wo[self.window][0][name] = value
  end
end

function Review:bind()
  local function map(buffer, keys)
    for key, action in pairs(keys) do
      vim.keymap.set('n', key, function()
        action(self)
      end, { buffer = buffer, nowait = true })
    end
  end
  for _, buffer in ipairs({ self.list, self.diff }) do
    map(buffer, { ['<CR>'] = self.apply, q = self.close })
    api.nvim_create_autocmd('BufWipeout', {
      buffer = buffer,
      callback = vim.schedule_wrap(function()
        self:close()
      end),
    })
  end
  map(self.list, { ['<Space>'] = self.toggle, x = self.toggle, r = self.rename })
  map(self.list, { ['<LeftRelease>'] = self.click, ['<2-LeftMouse>'] = self.rename })
end

local latest

function M.open(offer)
  if latest then
    latest:close()
  end
  local source = vim.uri_to_bufnr(offer.uri)
  latest = setmetatable({
    offer = offer,
    source = source,
    tick = vim.b[source].changedtick,
    origin = api.nvim_get_current_win(),
    list = scratch('review'),
    diff = scratch('diff'),
    items = {},
    answers = {},
    turn = 0,
  }, Review)
  latest:lay_out()
  latest:bind()
  latest:check()
end

--- For a click on the list's bar.
function M.press(button)
  vim.schedule(function()
    ({ latest.apply, latest.close })[button](latest)
  end)
end

return M
